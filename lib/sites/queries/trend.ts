import { datesOf, daysOf, dayStart, formatDay, lengthOf, type DayRange } from '@/lib/common/calendar';
import { MS_PER_HOUR } from '@/lib/common/clock';
import { sum } from '@/lib/common/lists';
import { previousRange } from '@/lib/common/previous-period';
import { dayNumber } from '@/lib/protocol/day';
import { COUNTERS } from '@/lib/sites/model/counters';
import type { Scope } from '@/lib/sites/model/scope';
import type { Interval, Trend, TrendPoint, VisitorBasis } from '@/lib/sites/model/shapes';
import { readCounter } from '@/lib/sites/store/counters';
import { countMissingDays, readTimeline } from './coverage';
import { depthOf, readDepth } from './depth';
import { bucketsOf, defaultInterval, MAX_HOURLY_DAYS, withoutHours } from './intervals';
import { basisOf, dailyBasis, readSeries, trafficOf, type Series } from './traffic';

function stateOf(now: number, start: number, end: number): TrendPoint['state'] {
  if (now < start) return 'future';
  return now < end ? 'unfinished' : 'past';
}

async function hourlyPoints(scope: Scope): Promise<TrendPoint[]> {
  const [rows, timeline] = await Promise.all([readCounter(scope, COUNTERS.siteHour), readTimeline(scope)]);
  const byHour = new Map(rows.map((row) => [`${row.day} ${row.hour}`, row]));
  return daysOf(scope.range).flatMap((day) => {
    const start = dayStart(day, scope.site.timeZone);
    const end = dayStart(day + 1, scope.site.timeZone);
    const imported = timeline.period.days.some((row) => row.day === day && row.imported);
    const missingDays = countMissingDays(timeline, { from: day, to: day });
    return Array.from({ length: Math.ceil((end - start) / MS_PER_HOUR) }, (_, hour) => {
      const { views = 0, visitors = 0, newVisitors = 0 } = byHour.get(`${day} ${hour}`) ?? {};
      const startsAt = start + hour * MS_PER_HOUR;
      return {
        from: formatDay(day),
        to: formatDay(day),
        startsAt,
        views,
        visitors,
        visitorsUndecided: 0,
        visitorDays: visitors,
        newVisitors,
        missingDays,
        imported,
        state: stateOf(scope.now, startsAt, Math.min(end, startsAt + MS_PER_HOUR)),
        pagesPerVisitor: null,
        onePageShare: null,
      };
    });
  });
}

async function bucketPoints(series: Series, buckets: DayRange[]): Promise<TrendPoint[]> {
  const { scope } = series;
  const depth = await readDepth(scope);
  const today = dayNumber(scope.now, scope.site.timeZone);
  const points = [];
  // One at a time, so that twenty years of weeks do not take every connection.
  for (const bucket of buckets) {
    const { importedDays, ...traffic } = await trafficOf(series, bucket);
    points.push({
      from: formatDay(bucket.from),
      to: formatDay(bucket.to),
      startsAt: null,
      ...traffic,
      imported: importedDays > 0,
      state: stateOf(today, bucket.from, bucket.to + 1),
      ...depthOf(depth, series.days, bucket),
    });
  }
  return points;
}

/** Shifted whole rather than cut by the calendar, so that each point is compared with as many days. */
function shiftInto(period: DayRange, buckets: DayRange[], days: number): DayRange[] {
  return buckets
    .map(({ from, to }) => ({ from: from - days, to: Math.min(period.to, to - days) }))
    .filter(({ from, to }) => from <= to);
}

function basisOfPoints(series: Series, points: TrendPoint[], holdsImports: boolean): VisitorBasis {
  const figures = {
    views: sum(points, (point) => point.views),
    visitors: sum(points, (point) => point.visitors),
    visitorsUndecided: sum(points, (point) => point.visitorsUndecided),
  };
  return basisOf(series, figures, holdsImports);
}

/** Hours exist only for the whole site's own counts. Elsewhere the trend falls back to days, and says so. */
export async function siteTrend(scope: Scope, wanted: Interval = defaultInterval(scope.range)): Promise<Trend> {
  if (wanted === 'hour' && !scope.filter && lengthOf(scope.range) <= MAX_HOURLY_DAYS) {
    const points = await hourlyPoints(scope);
    const daysWithHours = new Set(points.filter((point) => point.views).map((point) => point.from));
    if (points.every((point) => !point.imported || daysWithHours.has(point.from))) {
      const previous = await hourlyPoints({ ...scope, range: previousRange(scope.range, scope.monthsBack) });
      return {
        ...datesOf(scope.range),
        interval: 'hour',
        basis: 'distinct',
        previousBasis: 'distinct',
        widened: false,
        points,
        previous,
      };
    }
  }
  const { range, interval, widened } = withoutHours(scope.range, wanted);
  const buckets = bucketsOf(range, interval);
  const before = previousRange(range, scope.monthsBack);
  const earlier =
    interval === 'month' && scope.monthsBack
      ? buckets.map((bucket) => previousRange(bucket, scope.monthsBack))
      : shiftInto(before, buckets, range.from - before.from);
  const [series, earlierSeries] = await Promise.all([
    readSeries({ ...scope, range }),
    readSeries({ ...scope, range: before }),
  ]);
  const [points, previous] = await Promise.all([bucketPoints(series, buckets), bucketPoints(earlierSeries, earlier)]);
  const holdsImports = [...points, ...previous].some((point) => point.imported);
  const basis = interval === 'day' ? dailyBasis(scope) : basisOfPoints(series, points, holdsImports);
  const previousBasis = interval === 'day' ? basis : basisOfPoints(earlierSeries, previous, holdsImports);
  return { ...datesOf(range), interval, basis, previousBasis, widened, points, previous };
}
