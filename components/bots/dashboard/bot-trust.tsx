import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { TrustPanel, type Cause } from '@/components/dashboard/trust-panel';
import type { BotScreenData } from '@/lib/bots/dashboard/data';
import type { IncidentKind } from '@/lib/bots/model/shapes';
import type { PanelProps } from './panel-props';
import { trustTopics } from './trust-topics';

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
  | 'lookNew'
  | 'severalChannels'
  | 'noChannel'
  | 'laterSteps'
  | 'severalRows'
  | 'noLanguage'
  | 'appMadeUp'
  | 'appUnsigned'
  | 'importUndated'
  | 'paidTwice'
  | 'paidElsewhere';

export function BotTrust({ data }: PanelProps<BotScreenData>): ReactNode {
  const { stats } = data;
  const shows = trustTopics(data);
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
        shows.retention && cause('lookNew'),
        shows.channels && cause('severalChannels'),
        shows.payments && cause('paidTwice'),
        shows.audience && cause('severalRows'),
        shows.miniApp && cause('appMadeUp'),
      ].filter((each) => each !== false)}
      under={[
        cause('anonymous', t('anonymous.size', { count: stats.eventsWithoutUser - stats.eventsMissingUser })),
        cause('missingUser', t('missingUser.size', { count: stats.eventsMissingUser })),
        cause('refused', t('refused.size', { count: stats.rejected + stats.dropped })),
        stats.wrongKeys > 0 && cause('wrongKey', t('wrongKey.size', { count: stats.wrongKeys })),
        cause('undelivered'),
        cause('gaps', t('gaps.size', { count: daysWith('gap') })),
        shows.imports && cause('importUndated'),
        shows.channels && cause('noChannel'),
        shows.funnel && cause('laterSteps'),
        shows.payments && cause('paidElsewhere'),
        shows.audience && cause('noLanguage'),
        shows.miniApp && cause('appUnsigned'),
      ].filter((each) => each !== false)}
    >
      {stats.writeErrors > 0 && <p>{t('retried')}</p>}
      <p>{t('sketch')}</p>
      {shows.retention && <p>{t('overlaps')}</p>}
      <p>{t('noCancel')}</p>
      <p>{t('noList')}</p>
    </TrustPanel>
  );
}
