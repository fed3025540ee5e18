import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { Notice } from '@/components/ui/notice';
import type { ShownDestination } from '@/lib/alerts/destinations';
import { FailureText } from './failure-text';

/** How a destination's latest attempt went. */
export function DeliveryState({ attemptedAt, failure }: Pick<ShownDestination, 'attemptedAt' | 'failure'>): ReactNode {
  const t = useTranslations('alerts.destination');
  const format = useFormat();
  const time = attemptedAt && format.time(attemptedAt);
  if (!failure) return <p className="text-[13px] text-muted">{time ? t('deliveredAt', { time }) : t('untried')}</p>;
  return (
    <Notice tone="error" title={t(failure.reached?.length ? 'failingPartly' : 'failing')}>
      <FailureText failure={failure} />
      {time && <p className="text-[13px] text-muted">{t('attemptedAt', { time })}</p>}
    </Notice>
  );
}
