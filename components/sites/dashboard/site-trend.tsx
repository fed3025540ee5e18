import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import type { ChartPoint, Series } from '@/components/charts/series';
import { TrendChart } from '@/components/charts/trend-chart';
import { CsvLink } from '@/components/dashboard/csv-link';
import { ViewTabs } from '@/components/dashboard/view-tabs';
import { useFormat } from '@/components/i18n/format';
import { NoteList } from '@/components/notes/note-list';
import { hrefWith } from '@/lib/common/view';
import { METRIC_UNITS, type Metric, type SiteDashboardData } from '@/lib/sites/dashboard/data';
import type { TrendPoint } from '@/lib/sites/model/shapes';
import { isMissing } from '@/lib/sites/model/spans';
import { visitorsOf } from './changes';
import { ComparisonNote } from './comparison-note';
import { apiParams } from './links';
import { usePeriodPoint } from './use-period-point';

type Read = (point: TrendPoint) => number | null;

export function SiteTrend({ data }: { data: SiteDashboardData }): ReactNode {
  const t = useTranslations('site');
  const format = useFormat();
  const { context, trend, metric, intervals } = data;
  const { basis, interval } = trend;
  const pointOf = usePeriodPoint(interval, context.site.timeZone);

  const points = trend.points.map((point, index): ChartPoint => {
    const { label, title, dates, partial } = pointOf(point);
    const unfinished = point.state === 'unfinished';
    const lastImported = data.status.lastImportedDate ?? '';
    // By the hour, a day has many points.
    const endsImports =
      point.from <= lastImported && lastImported <= point.to && trend.points[index + 1]?.to !== point.to;
    const beginsGap = point.missingDays > 0 && !trend.points[index - 1]?.missingDays;
    const marks = [endsImports ? t('trend.importsEnd') : !unfinished && partial, beginsGap && t('trend.gap')];
    const remarks = [
      point.imported && t('trend.imported'),
      point.missingDays > 0 && t('trend.missing', { count: point.missingDays }),
    ];
    return {
      label: interval === 'hour' && trend.from !== trend.to ? `${format.day(point.from, 'short')} ${label}` : label,
      title: [title, ...remarks].filter(Boolean).join(' · '),
      dates,
      unfinished,
      marks: marks.filter((mark) => typeof mark === 'string'),
    };
  });

  const valuesOf = (list: TrendPoint[], read: Read): (number | null)[] =>
    list.map((point) => (point.state === 'future' || isMissing(point) ? null : read(point)));

  function line(name: string, read: Read, { compared = true } = {}): Series {
    const previous = {
      values: valuesOf(trend.previous, read),
      titles: trend.previous.map((point) => pointOf(point).title),
    };
    return {
      name,
      values: valuesOf(trend.points, read),
      ...(compared && context.view.params.compare === '1' && { previous }),
    };
  }

  const visitors: Read = (point) => visitorsOf({ ...point, basis });
  const isDistinct = basis === 'distinct';
  const isComparable = !isDistinct || trend.previousBasis === 'distinct';

  function visitorSeries(): Series[] {
    const series = line(t(isDistinct ? 'metrics.visitors.label' : 'metrics.visitorDays.label'), visitors, {
      compared: isComparable,
    });
    const high = valuesOf(trend.points, (point) => point.visitors + point.visitorsUndecided);
    const hasInterval = isDistinct && trend.points.some((point) => point.visitorsUndecided > 0);
    return [{ ...series, approximate: true, ...(hasInterval && { band: { low: series.values, high } }) }];
  }

  const seriesOf: Record<Metric, () => Series[]> = {
    visitors: visitorSeries,
    views: () => [line(t('metrics.views.label'), (point) => point.views)],
    new: () => [
      line(t('metrics.new.label'), (point) => (point.imported ? null : point.newVisitors)),
      line(
        t(isDistinct ? 'trend.returning' : 'trend.returningDays'),
        (point) => (point.imported ? null : Math.max(0, visitorsOf({ ...point, basis }) - point.newVisitors)),
        { compared: false },
      ),
    ],
    pagesPerVisitor: () => [line(t('metrics.pagesPerVisitor.label'), (point) => point.pagesPerVisitor)],
    onePageShare: () => [line(t('metrics.onePageShare.label'), (point) => point.onePageShare)],
  };

  const tabs = intervals.map((each) => ({
    label: t(`trend.intervals.${each}`),
    href: hrefWith(context.view, { interval: each }),
    selected: each === interval,
  }));
  const countsBrowsers = metric === 'visitors' || metric === 'new';
  const note = trend.widened ? t('trend.widened') : interval === 'hour' && countsBrowsers && t('trend.firstHour');
  const hidesPrevious = metric === 'visitors' && !isComparable && context.view.params.compare === '1';
  return (
    <div className="px-1 sm:px-3">
      <TrendChart
        label={t('trend.title')}
        points={points}
        series={seriesOf[metric]()}
        unit={METRIC_UNITS[metric]}
        actions={
          <>
            {tabs.length > 1 && <ViewTabs label={t('trend.interval')} tabs={tabs} />}
            <CsvLink
              path={`/sites/${context.site.id}/trend`}
              params={{ ...apiParams(context), from: trend.from, interval }}
              of={t('trend.title')}
            />
          </>
        }
      />
      <p className="pb-1.5 text-xs text-muted">
        <ComparisonNote data={data} /> {note} {hidesPrevious && t('trend.notComparable')}{' '}
        <a href="#trust" className="link whitespace-nowrap sm:hidden">
          {t('trustLink')}
        </a>
      </p>
      <NoteList from={trend.from} to={trend.to} />
    </div>
  );
}
