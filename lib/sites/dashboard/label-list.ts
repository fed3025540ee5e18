/** A label's values and their trend, for the tab of a card. */
import { formatDay } from '@/lib/common/calendar';
import { sum } from '@/lib/common/lists';
import { chosenTab, type View } from '@/lib/common/view';
import { dayNumber } from '@/lib/protocol/day';
import { valueKey, type LabelValue } from '@/lib/sites/model/labels';
import type { MeasureState } from '@/lib/sites/model/measures';
import type { Scope } from '@/lib/sites/model/scope';
import type { Label } from '@/lib/sites/model/site';
import { stateBetween } from '@/lib/sites/model/spans';
import { bucketsOf, defaultInterval, withoutHours, type DayInterval } from '@/lib/sites/queries/intervals';
import { labelBreakdown, labelTrend, type LabelBreakdown, type LabelRow } from '@/lib/sites/queries/labels';

export type ListedLabel = Exclude<Label, 'event'>;

/** The export has the rest. The map needs every country. */
const LISTED_ROWS: Record<ListedLabel, number> = { referrer: 100, campaign: 100, country: 300 };

export interface LabelListTrend {
  interval: DayInterval;
  points: { from: string; to: string; unfinished: boolean; state: MeasureState; count: number }[];
}

export interface LabelListData extends Pick<LabelBreakdown, 'total' | 'totalRows' | 'measured'> {
  label: ListedLabel;
  rows: (LabelRow & { key: string })[];
  /** The key of the row that the trend is of; null for all rows. */
  selected: string | null;
  /** Null without rows, and under a filter. */
  trend: LabelListTrend | null;
}

async function loadTrend(scope: Scope, label: ListedLabel, only: LabelValue | undefined): Promise<LabelListTrend> {
  const today = dayNumber(scope.now, scope.site.timeZone);
  const { range, interval } = withoutHours(scope.range, defaultInterval(scope.range));
  const { days, measured } = await labelTrend({ ...scope, range }, label, only);
  const points = bucketsOf({ from: range.from, to: Math.min(range.to, today) }, interval).map(({ from, to }) => {
    const count = sum(days.slice(from - range.from, to - range.from + 1), (day) => day.count);
    const dates = { from: formatDay(from), to: formatDay(to) };
    return { ...dates, unfinished: to === today, state: stateBetween(measured, dates.from, dates.to), count };
  });
  return { interval, points };
}

/** The parameters `label` and `value` pick one row, whose trend is shown. */
export async function loadLabelList(scope: Scope, label: ListedLabel, { params }: View): Promise<LabelListData> {
  const { rows: found, total, totalRows, measured } = await labelBreakdown(scope, label, LISTED_ROWS[label]);
  const rows = found.map((row) => ({ ...row, key: valueKey(row.value) }));
  const hasTrend = rows.length > 0 && !scope.filter;
  const selected = hasTrend && params.label === label ? rows.find(({ key }) => key === params.value) : undefined;
  const trend = hasTrend ? await loadTrend(scope, label, selected?.value) : null;
  return { label, rows, total, totalRows, measured, selected: selected?.key ?? null, trend };
}

/** Like `chosenTab`, but an address that only picks a label's row opens that label's tab. */
export function chosenTabOrLabel<Tab extends string>(view: View, param: string, tabs: readonly [Tab, ...Tab[]]): Tab {
  return chosenTab(view, view.params[param] ? param : 'label', tabs);
}
