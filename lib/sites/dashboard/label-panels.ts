/** What the site dashboard shows of each label that is on, or has counts in the range. */
import { formatDay } from '@/lib/common/calendar';
import { sum } from '@/lib/common/lists';
import { dayNumber } from '@/lib/protocol/day';
import { valueKey } from '@/lib/sites/model/labels';
import type { MeasureState } from '@/lib/sites/model/measures';
import type { Scope } from '@/lib/sites/model/scope';
import { LABELS, type Label } from '@/lib/sites/model/site';
import { stateBetween } from '@/lib/sites/model/spans';
import { bucketsOf, defaultInterval, withoutHours, type DayInterval } from '@/lib/sites/queries/intervals';
import { labelBreakdown, labelTrend, type LabelBreakdown, type LabelRow } from '@/lib/sites/queries/labels';

/** The export has the rest. The map needs every country. */
const LISTED_ROWS: Record<Label, number> = { referrer: 100, campaign: 100, event: 100, country: 300 };

interface LabelPoint {
  from: string;
  to: string;
  unfinished: boolean;
  state: MeasureState;
  count: number;
  conversions: number;
}

export interface LabelPanel extends Omit<LabelBreakdown, 'rows'> {
  label: Label;
  from: string;
  to: string;
  rows: (LabelRow & { key: string })[];
  /** The key of the row that the trend is of; null for all rows. */
  selected: string | null;
  interval: DayInterval;
  timeZone: string;
  points: LabelPoint[];
}

async function loadPanel(scope: Scope, label: Label, chosenKey: string | undefined): Promise<LabelPanel | null> {
  const breakdown = await labelBreakdown(scope, label, LISTED_ROWS[label]);
  if (!breakdown.measured.isOn && !breakdown.total) return null;
  const rows = breakdown.rows.map((row) => ({ ...row, key: valueKey(row.value) }));
  const selected = rows.find(({ key }) => key === chosenKey);

  const { timeZone } = scope.site;
  const today = dayNumber(scope.now, timeZone);
  const { range, interval } = withoutHours(scope.range, defaultInterval(scope.range));
  const { days, measured } = await labelTrend({ ...scope, range }, label, selected?.value);
  const points = bucketsOf({ from: range.from, to: Math.min(range.to, today) }, interval).map(({ from, to }) => {
    const within = days.slice(from - range.from, to - range.from + 1);
    const sums = { count: sum(within, (day) => day.count), conversions: sum(within, (day) => day.conversions) };
    const dates = { from: formatDay(from), to: formatDay(to) };
    return { ...dates, unfinished: to === today, state: stateBetween(measured, dates.from, dates.to), ...sums };
  });
  const dates = { from: formatDay(scope.range.from), to: formatDay(scope.range.to) };
  return { ...breakdown, ...dates, label, rows, selected: selected?.key ?? null, interval, timeZone, points };
}

/** `chosen` is the dashboard's URL parameters: `label` and `value` pick one row, whose trend is shown. */
export async function loadLabelPanels(scope: Scope, chosen: { label?: string; value?: string }): Promise<LabelPanel[]> {
  const panels = await Promise.all(
    LABELS.filter((label) => label === 'event').map((label) =>
      loadPanel(scope, label, chosen.label === label ? chosen.value : undefined),
    ),
  );
  return panels.filter((panel) => panel !== null);
}
