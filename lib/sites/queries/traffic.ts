/** Views and visitors of any part of a period, under the scope's filter. */
import type { DayRange } from '@/lib/common/calendar';
import { sum } from '@/lib/common/lists';
import { localDay } from '@/lib/common/local-time';
import { mergeDays, within, type DayCounts } from '@/lib/sites/model/days';
import type { Scope } from '@/lib/sites/model/scope';
import type { Traffic, VisitorBasis } from '@/lib/sites/model/shapes';
import { filteredDays } from '@/lib/sites/store/filtered-days';
import { readFirstRemovedDay } from '@/lib/sites/store/removals';
import { countReturns, type Returns } from '@/lib/sites/store/returns';
import { countMissingDays, coverageOf, readTimeline, type Timeline } from './coverage';

/** Up to this share without visit details, distinct visitors and their interval still describe a range. */
const MAX_SHARE_WITHOUT_DETAILS = 0.02;

export interface Series extends Timeline {
  scope: Scope;
  /** The period's days with the filter applied. */
  days: DayCounts[];
  /** Among the returning browsers of `days`, those that had not come since the day `since`. */
  countReturns(days: DayRange, since: number): Promise<Returns>;
  firstRemovedDay(): Promise<number | undefined>;
}

/** The last day of a range, cut off at some time of day: the share of each count that had come by then. */
export interface Cut {
  day: number;
  views: number;
  visitors: number;
  newVisitors: number;
  returning: number;
}

export async function readSeries(scope: Scope): Promise<Series> {
  const timeline = await readTimeline(scope);
  const { period } = timeline;
  const days = await filteredDays(period, scope.filter);
  return {
    ...timeline,
    scope,
    days,
    countReturns: (range, since) => countReturns(period, range, since),
    firstRemovedDay: () => readFirstRemovedDay(scope.db, scope.site.key),
  };
}

async function countReturnsIn(series: Series, range: DayRange, cut: Cut | undefined): Promise<Returns> {
  if (!cut) return series.countReturns(range, range.from);
  const before = await series.countReturns({ from: range.from, to: cut.day - 1 }, range.from);
  const onLast = await series.countReturns({ from: cut.day, to: cut.day }, range.from);
  return {
    first: before.first + Math.round(onLast.first * cut.returning),
    undecided: before.undecided + Math.round(onLast.undecided * cut.returning),
  };
}

async function returnsOf(series: Series, range: DayRange, cut: Cut | undefined): Promise<Returns> {
  const { scope, firstCountedDay } = series;
  const none = { first: 0, undecided: 0 };
  // A single day is its own floor.
  if (scope.filter || range.from >= range.to) return none;
  const returns = await countReturnsIn(series, range, cut);
  if (range.from > firstCountedDay || !(returns.first + returns.undecided)) return returns;
  // From the first counted day on, first uses alone decide, unless some were on days that have been removed.
  return ((await series.firstRemovedDay()) ?? Infinity) < range.from ? returns : none;
}

export function daysIn(series: Series, range: DayRange, cut?: Cut): DayCounts[] {
  return within(series.days, range).map((day) =>
    day.day === cut?.day
      ? {
          ...day,
          views: Math.round(day.views * cut.views),
          visitors: Math.round(day.visitors * cut.visitors),
          newVisitors: Math.round(day.newVisitors * cut.newVisitors),
        }
      : day,
  );
}

export async function trafficOf(series: Series, range: DayRange, cut?: Cut): Promise<Traffic> {
  const days = daysIn(series, range, cut);
  const newVisitors = sum(days, (day) => day.newVisitors);
  const returns = days.length ? await returnsOf(series, range, cut) : { first: 0, undecided: 0 };
  return {
    views: sum(days, (day) => day.views),
    // A lost report can hide a browser from the range, but not from a day on which it was counted.
    visitors: Math.max(newVisitors + returns.first, ...Array.from(mergeDays(days).values(), (day) => day.visitors)),
    visitorsUndecided: returns.undecided,
    visitorDays: sum(days, (day) => day.visitors),
    newVisitors,
    importedDays: days.filter((day) => day.imported).length,
    missingDays: countMissingDays(series, range),
  };
}

type Figures = Pick<Traffic, 'views' | 'visitors' | 'visitorsUndecided'>;

/** Whether too much of the series went without visit details to tell its browsers apart from day to day. */
function lacksDetails(series: Series, { views, visitors, visitorsUndecided }: Figures): boolean {
  const { isOn, missedViews, unknownViews } = coverageOf(series, 'details');
  const { from, to } = series.period.range;
  const today = localDay(series, series.now);
  // The rest of today goes without them, and the kind of figure should not change with the next view.
  if (!isOn && from <= today && today <= to) return true;
  if (missedViews > views * MAX_SHARE_WITHOUT_DETAILS) return true;
  return unknownViews > 0 && visitorsUndecided > visitors * MAX_SHARE_WITHOUT_DETAILS;
}

/** Of one day, which needs no visit details. */
export function dailyBasis({ filter }: Scope): VisitorBasis {
  return filter && filter.kind !== 'page' ? 'none' : 'distinct';
}

/** Of the whole series, whose figures are given. */
export function basisOf(series: Series, figures: Figures, holdsImports: boolean): VisitorBasis {
  const { filter, range } = series.scope;
  if (dailyBasis(series.scope) === 'none') return 'none';
  const isUnknowable = range.from < range.to && (filter !== undefined || lacksDetails(series, figures));
  return holdsImports || isUnknowable ? 'visitorDays' : 'distinct';
}
