import { datesOf } from '@/lib/common/calendar';
import { sum } from '@/lib/common/lists';
import { dayNumber } from '@/lib/protocol/day';
import type { LabelValue } from '@/lib/sites/model/labels';
import type { MeasureState } from '@/lib/sites/model/measures';
import type { Scope } from '@/lib/sites/model/scope';
import type { Label } from '@/lib/sites/model/site';
import { stateBetween } from '@/lib/sites/model/spans';
import { bucketsOf, defaultInterval, withoutHours, type DayInterval } from '@/lib/sites/queries/intervals';
import { labelTrend } from '@/lib/sites/queries/labels';

export interface LabelChart {
  interval: DayInterval;
  /** Only events have conversions. */
  points: { from: string; to: string; unfinished: boolean; state: MeasureState; count: number; conversions: number }[];
}

/** A label's trend by day, week or month: of one value, or without `only` of all. */
export async function loadLabelChart(scope: Scope, label: Label, only?: LabelValue): Promise<LabelChart> {
  const today = dayNumber(scope.now, scope.site.timeZone);
  const { range, interval } = withoutHours(scope.range, defaultInterval(scope.range));
  const { days, measured } = await labelTrend({ ...scope, range }, label, only);
  const points = bucketsOf({ from: range.from, to: Math.min(range.to, today) }, interval).map(({ from, to }) => {
    const within = days.slice(from - range.from, to - range.from + 1);
    const sums = { count: sum(within, (day) => day.count), conversions: sum(within, (day) => day.conversions) };
    const dates = datesOf({ from, to });
    return { ...dates, unfinished: to === today, state: stateBetween(measured, dates.from, dates.to), ...sums };
  });
  return { interval, points };
}
