import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { TabbedCard } from '@/components/dashboard/tabbed-card';
import type { OverviewData } from '@/lib/bots/dashboard/data';
import { PATTERN_TABS } from '@/lib/bots/dashboard/screens';
import { BlocksPanel, HoursPanel } from './activity-panels';
import { BotCsvLink } from './bot-csv-link';
import { MonthsPanel } from './months-panel';
import type { PanelProps } from './panel-props';
import { ReturnsPanel } from './returns-panel';

const DOWNLOADS = {
  months: { route: 'months', span: 'all' },
  returns: { route: 'stats', span: 'charted' },
  hours: { route: 'breakdown/hour', span: 'range' },
  blocks: { route: 'stats', span: 'charted' },
} as const;

export function PatternsCard({ data }: PanelProps<OverviewData>): ReactNode {
  const t = useTranslations('bots.patterns');
  const { pattern, view } = data;
  return (
    <TabbedCard
      title={t('title')}
      view={view}
      param="pattern"
      tabs={PATTERN_TABS.map((key) => ({ key, label: t(key) }))}
      selected={pattern.tab}
      ownParams={['rate']}
      actions={<BotCsvLink data={data} of={t(pattern.tab)} {...DOWNLOADS[pattern.tab]} />}
    >
      {pattern.tab === 'months' && <MonthsPanel data={data} months={pattern.rows} />}
      {pattern.tab === 'returns' && <ReturnsPanel data={data} />}
      {pattern.tab === 'hours' && <HoursPanel data={data} hours={pattern.rows} />}
      {pattern.tab === 'blocks' && <BlocksPanel data={data} />}
    </TabbedCard>
  );
}
