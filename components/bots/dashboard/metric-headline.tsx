import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { changeBetween, type Measure } from '@/components/dashboard/change';
import { Headline, type HeadlineProps } from '@/components/dashboard/headline';
import { useFormat } from '@/components/i18n/format';
import type { BotDashboardData, ComparedData } from '@/lib/bots/dashboard/data';
import { EstimatedHeadline } from './estimated';
import { isExact, measureOf, readMetric, type Metric } from './metrics';
import type { PanelProps } from './panel-props';

type Compared = BotDashboardData & ComparedData;

/** A headline's change between the compared periods, and the two values in words. */
export function useChange(
  { comparison, stats }: Compared,
  now: Measure | null,
  before: Measure | null,
  write: (value: number) => string,
): Pick<HeadlineProps, 'change' | 'previous'> {
  const t = useTranslations('bots.overview');
  const format = useFormat();
  if (!comparison || !now || !before || stats.savedOnly) return {};
  const { current, previous } = comparison;
  return {
    change: changeBetween(now, before),
    previous: t('compared', {
      now: write(now.value),
      days: format.days(current.from, current.to),
      before: write(before.value),
      daysBefore: format.days(previous.from, previous.to),
    }),
  };
}

interface MetricHeadlineProps extends PanelProps<Compared>, Pick<HeadlineProps, 'href' | 'selected' | 'compact'> {
  metric: Metric;
}

export function MetricHeadline({ data, metric, ...placing }: MetricHeadlineProps): ReactNode {
  const t = useTranslations('bots.overview');
  const format = useFormat();
  const { stats, comparison } = data;
  const reading = readMetric(stats, metric);
  const isShare = metric === 'retention';
  const change = useChange(
    data,
    comparison && measureOf(comparison.current, metric),
    comparison && measureOf(comparison.previous, metric),
    isShare ? format.percent : format.count,
  );
  const headline = {
    ...placing,
    ...change,
    label: t(`${metric}.label`),
    explanation: <p>{t(`${metric}.text`, { sum: stats.userDays })}</p>,
  };
  // More users or events can be a flood as well as growth: the diagnosis says which, not a colour.
  const better = metric === 'duplicates' ? 'lower' : 'neither';
  if (isExact(metric)) return <Headline {...headline} better={better} value={format.count(stats[metric])} />;
  const figure = { value: reading?.value, margin: reading?.margin };
  if (!isShare) return <EstimatedHeadline {...headline} {...figure} better={better} missing="expired" />;
  return <EstimatedHeadline {...headline} {...figure} unit="share" missing={reading ? 'too_few' : 'too_early'} />;
}
