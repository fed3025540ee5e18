import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { TrendChart } from '@/components/charts/trend-chart';
import type { HeadlineProps } from '@/components/dashboard/headline';
import { ViewLink } from '@/components/dashboard/view-link';
import { useFormat } from '@/components/i18n/format';
import { NoteList } from '@/components/notes/note-list';
import type { OverviewData } from '@/lib/bots/dashboard/data';
import { tabHref } from '@/lib/bots/dashboard/screens';
import { chosenTab, hrefWith } from '@/lib/common/view';
import { BotCsvLink } from './bot-csv-link';
import { useDayPoints, useMetricSeries } from './day-series';
import { MetricHeadline } from './metric-headline';
import type { Metric } from './metrics';
import type { PanelProps } from './panel-props';
import { RevenueChart, RevenueHeadline } from './revenue-trend';

const LEADING = ['users', 'newUsers', 'retention'] as const;
const LESSER = ['users7', 'users30', 'events'] as const;
const CHARTED = [...LEADING, 'revenue', ...LESSER] as const;

function MetricChart({ data, metric }: PanelProps<OverviewData> & { metric: Metric }): ReactNode {
  const name = useTranslations('bots.overview')(`${metric}.series`);
  const points = useDayPoints(data, { markUnusual: true });
  const seriesOf = useMetricSeries(data);
  return (
    <TrendChart
      label={name}
      unit={metric === 'retention' ? 'percent' : 'count'}
      points={points}
      series={[{ name, ...seriesOf(metric) }]}
      actions={<BotCsvLink data={data} route="stats" of={name} span="charted" />}
    />
  );
}

function DiagnosisLink({ data: { unusualDays, view } }: PanelProps): ReactNode {
  const t = useTranslations('bots.overview');
  const format = useFormat();
  const [latest] = unusualDays;
  if (!latest) return null;
  return (
    <p className="pb-2 text-[13px] text-muted">
      {t('unusual', { count: unusualDays.length, day: format.day(latest.date, 'short') })}{' '}
      <ViewLink href={tabHref(view, 'diagnosis')} className="link whitespace-nowrap">
        {t('seeWhy')}
      </ViewLink>
    </p>
  );
}

export function Overview({ data }: PanelProps<OverviewData>): ReactNode {
  const t = useTranslations('bots.overview');
  const { view, stats, days } = data;
  const charted = chosenTab(view, 'metric', CHARTED);
  const charting = (metric: (typeof CHARTED)[number]): Pick<HeadlineProps, 'href' | 'selected'> => ({
    href: hrefWith(view, { metric: metric === 'users' ? undefined : metric }),
    selected: metric === charted,
  });
  return (
    <section aria-label={t('title')} className="panel grid gap-2 p-2 sm:p-3 lg:grid-cols-[minmax(0,1fr)_auto]">
      <div className="grid grid-cols-2 gap-1 sm:grid-cols-4">
        {LEADING.map((each) => (
          <MetricHeadline key={each} data={data} metric={each} {...charting(each)} />
        ))}
        <RevenueHeadline data={data} {...charting('revenue')} />
      </div>
      <div className="grid grid-cols-[1fr_auto_auto] content-center max-lg:order-last max-lg:border-t max-lg:pt-2 lg:min-w-72 lg:border-l lg:pl-2">
        {LESSER.map((each) => (
          <MetricHeadline key={each} compact data={data} metric={each} {...charting(each)} />
        ))}
      </div>
      <div className="min-w-0 px-1 sm:px-3 lg:col-span-2">
        {charted === 'revenue' ? <RevenueChart data={data} /> : <MetricChart data={data} metric={charted} />}
        <DiagnosisLink data={data} />
        <NoteList from={days[0]?.date ?? stats.from} to={stats.to} />
      </div>
    </section>
  );
}
