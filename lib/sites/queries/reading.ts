/** How long and how far the site, a section or a page was read. */
import { datesOf } from '@/lib/common/calendar';
import { sum } from '@/lib/common/lists';
import { localDay } from '@/lib/common/local-time';
import { previousRange } from '@/lib/common/previous-period';
import { within } from '@/lib/sites/model/days';
import { readingOf, totalOf, type Reading } from '@/lib/sites/model/reading';
import type { ReadingSummary, ReadingTrend } from '@/lib/sites/model/reading-shapes';
import { isPagesFilter, type Scope } from '@/lib/sites/model/scope';
import type { Interval } from '@/lib/sites/model/shapes';
import { combinedState } from '@/lib/sites/model/spans';
import { filteredDays } from '@/lib/sites/store/filtered-days';
import { readReadingDays, type ReadingDay } from '@/lib/sites/store/reading';
import { coverageOf, coveredDays, readTimeline, type Timeline } from './coverage';
import { bucketsOf, defaultInterval, withoutHours } from './intervals';

/** None under a filter by source, browser or system, which a reading message does not tell. */
async function readingDays(scope: Scope): Promise<ReadingDay[]> {
  const { filter } = scope;
  return !filter || isPagesFilter(filter) ? readReadingDays(scope, filter) : [];
}

export async function siteReading(scope: Scope): Promise<Reading | null> {
  return readingOf(totalOf(await readingDays(scope)));
}

/** Views by page have no record of when in a day measuring was on, so they are taken to be spread like the site's. */
async function viewsWhileOn(timeline: Timeline, { filter }: Scope): Promise<number> {
  const days = (await filteredDays(timeline.period, filter)).filter(({ imported }) => !imported);
  const viewsByDay = new Map(days.map(({ day, views }) => [day, views]));
  return sum(coveredDays(timeline, 'reading'), ({ day, views, missedViews }) =>
    views ? ((viewsByDay.get(day) ?? 0) * (views - missedViews)) / views : 0,
  );
}

async function shareOf(measured: Reading | null, timeline: Timeline, scope: Scope): Promise<number | null> {
  if (scope.filter && !isPagesFilter(scope.filter)) return null;
  const views = await viewsWhileOn(timeline, scope);
  // A view's first message may come after midnight, or though its report was lost.
  return views ? Math.min(1, (measured?.measuredViews ?? 0) / views) : null;
}

/** Of the views that were counted while reading was being measured, the share that told of it. */
export async function measuredShare(scope: Scope, timeline: Timeline): Promise<number | null> {
  return shareOf(await siteReading(scope), timeline, scope);
}

export async function summariseReading(scope: Scope): Promise<ReadingSummary> {
  const before = previousRange(scope.range, scope.monthsBack);
  const [timeline, reading, previous] = await Promise.all([
    readTimeline(scope),
    siteReading(scope),
    siteReading({ ...scope, range: before }),
  ]);
  return {
    reading,
    previous: { ...datesOf(before), reading: previous },
    measuredShare: await shareOf(reading, timeline, scope),
    coverage: coverageOf(timeline, 'reading'),
  };
}

export async function readingTrend(
  scope: Scope,
  wanted: Interval = defaultInterval(scope.range),
): Promise<ReadingTrend> {
  const { range, interval, widened } = withoutHours(scope.range, wanted);
  const [days, timeline] = await Promise.all([readingDays({ ...scope, range }), readTimeline({ ...scope, range })]);
  const covered = coveredDays(timeline, 'reading');
  const today = localDay(scope.site, scope.now);
  const points = bucketsOf(range, interval).map((bucket) => ({
    ...datesOf(bucket),
    measured: combinedState(within(covered, bucket)),
    unfinished: bucket.from <= today && today <= bucket.to,
    reading: readingOf(totalOf(within(days, bucket))),
  }));
  return { interval, widened, points };
}
