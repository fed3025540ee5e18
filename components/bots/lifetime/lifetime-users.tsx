import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Estimated } from '@/components/bots/dashboard/estimated';
import { useFormat } from '@/components/i18n/format';
import { InfoTip } from '@/components/ui/info-tip';
import type { BotStats } from '@/lib/bots/model/shapes';

/** Nothing where the bot keeps no lifetime. */
export function LifetimeUsers({ stats: { lifetimeUsers, lifetimeSince } }: { stats: BotStats }): ReactNode {
  const t = useTranslations('lifetime.figure');
  const format = useFormat();
  if (!lifetimeUsers) return null;
  return (
    <div className="flex flex-wrap items-baseline gap-x-2 rounded-xl bg-sunken px-3.5 py-2.5">
      <span className="text-muted">{t('label')}</span>
      <span className="text-lg">
        <Estimated {...lifetimeUsers} />
      </span>
      <span className="text-muted">
        {lifetimeSince && t('since', { date: format.day(lifetimeSince) })}
        <InfoTip about={t('label')}>
          <p>{t('text')}</p>
          <p>{t('errs')}</p>
        </InfoTip>
      </span>
    </div>
  );
}
