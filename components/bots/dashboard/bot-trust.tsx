import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { TrustPanel, type Cause } from '@/components/dashboard/trust-panel';
import type { IncidentKind } from '@/lib/bots/model/shapes';
import type { PanelProps } from './panel-props';

type CauseName =
  | 'accounts'
  | 'sessions'
  | 'secret'
  | 'abuse'
  | 'anonymous'
  | 'missingUser'
  | 'refused'
  | 'wrongKey'
  | 'undelivered'
  | 'gaps'
  | 'paidTwice'
  | 'paidElsewhere';

export function BotTrust({ data: { stats } }: PanelProps): ReactNode {
  const t = useTranslations('bots.trust');
  const cause = (name: CauseName, size?: string): Cause => ({
    title: t(`${name}.title`),
    text: t(`${name}.text`),
    size,
  });
  const daysWith = (kind: IncidentKind): number => stats.days.filter(({ notes }) => notes.includes(kind)).length;
  return (
    <TrustPanel
      description={t('description')}
      over={[
        cause('accounts'),
        cause('sessions'),
        cause('secret', t('secret.size', { count: daysWith('secret_changed') })),
        cause('abuse'),
        cause('paidTwice'),
      ]}
      under={[
        cause('anonymous', t('anonymous.size', { count: stats.eventsWithoutUser - stats.eventsMissingUser })),
        cause('missingUser', t('missingUser.size', { count: stats.eventsMissingUser })),
        cause('refused', t('refused.size', { count: stats.rejected + stats.dropped })),
        ...(stats.wrongKeys > 0 ? [cause('wrongKey', t('wrongKey.size', { count: stats.wrongKeys }))] : []),
        cause('undelivered'),
        cause('gaps', t('gaps.size', { count: daysWith('gap') })),
        cause('paidElsewhere'),
      ]}
    >
      {stats.writeErrors > 0 && <p>{t('retried')}</p>}
      <p>{t('sketch')}</p>
      <p>{t('overlaps')}</p>
      <p>{t('noCancel')}</p>
      <p>{t('noList')}</p>
    </TrustPanel>
  );
}
