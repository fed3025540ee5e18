import { lengthOf, monthOf, monthRange, weekStart, type DayRange } from '@/lib/common/calendar';
import type { Interval } from '@/lib/sites/model/shapes';

export type DayInterval = Exclude<Interval, 'hour'>;

/** The longest range that is given by the hour. */
export const MAX_HOURLY_DAYS = 31;
const WIDENED_DAYS = 14;

/** The intervals that make a readable chart of the range. */
export function intervalsFor(range: DayRange): Interval[] {
  const days = lengthOf(range);
  const fits: Record<Interval, boolean> = {
    hour: days <= 7,
    day: days >= 2 && days <= 400,
    week: days >= 14 && days <= 1_500,
    month: days >= 45,
  };
  return (Object.keys(fits) as Interval[]).filter((interval) => fits[interval]);
}

export function defaultInterval(range: DayRange): Interval {
  const days = lengthOf(range);
  if (days === 1) return 'hour';
  if (days <= 92) return 'day';
  return days <= 210 ? 'week' : 'month';
}

/** For counters that have no hours. One point is no trend, so a single day is shown with the days before it. */
export function withoutHours(
  range: DayRange,
  interval: Interval,
): { range: DayRange; interval: DayInterval; widened: boolean } {
  if (interval !== 'hour') return { range, interval, widened: false };
  const widened = lengthOf(range) === 1;
  return { range: widened ? { from: range.to - WIDENED_DAYS + 1, to: range.to } : range, interval: 'day', widened };
}

const LAST_DAY: Record<DayInterval, (day: number) => number> = {
  day: (day) => day,
  week: (day) => weekStart(day) + 6,
  month: (day) => monthRange(monthOf(day)).to,
};

/** Calendar days, weeks or months. The first and last are clipped to the range. */
export function bucketsOf(range: DayRange, interval: DayInterval): DayRange[] {
  const buckets = [];
  for (let from = range.from; from <= range.to;) {
    const to = Math.min(range.to, LAST_DAY[interval](from));
    buckets.push({ from, to });
    from = to + 1;
  }
  return buckets;
}
