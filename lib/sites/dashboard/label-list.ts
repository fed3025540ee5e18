/** A label's values and their trend, for the tab of a card. */
import { chosenTab, type View } from '@/lib/common/view';
import { valueKey } from '@/lib/sites/model/labels';
import type { Scope } from '@/lib/sites/model/scope';
import type { Label } from '@/lib/sites/model/site';
import { labelBreakdown, type LabelBreakdown, type LabelRow } from '@/lib/sites/queries/labels';
import { loadLabelChart, type LabelChart } from './label-chart';

export type ListedLabel = Exclude<Label, 'event'>;

/** The export has the rest. The map needs every country. */
const LISTED_ROWS: Record<ListedLabel, number> = { referrer: 100, campaign: 100, country: 300 };

export interface LabelListData extends Pick<LabelBreakdown, 'total' | 'totalRows' | 'measured'> {
  label: ListedLabel;
  rows: (LabelRow & { key: string })[];
  /** The key of the row that the trend is of; null for all rows. */
  selected: string | null;
  /** Null without rows, and under a filter. */
  trend: LabelChart | null;
}

/** The parameters `label` and `value` pick one row, whose trend is shown. */
export async function loadLabelList(scope: Scope, label: ListedLabel, { params }: View): Promise<LabelListData> {
  const { rows: found, total, totalRows, measured } = await labelBreakdown(scope, label, LISTED_ROWS[label]);
  const rows = found.map((row) => ({ ...row, key: valueKey(row.value) }));
  const hasTrend = rows.length > 0 && !scope.filter;
  const selected = hasTrend && params.label === label ? rows.find(({ key }) => key === params.value) : undefined;
  const trend = hasTrend ? await loadLabelChart(scope, label, selected?.value) : null;
  return { label, rows, total, totalRows, measured, selected: selected?.key ?? null, trend };
}

/** Like `chosenTab`, but an address that only picks a label's row opens that label's tab. */
export function chosenTabOrLabel<Tab extends string>(view: View, param: string, tabs: readonly [Tab, ...Tab[]]): Tab {
  return chosenTab(view, view.params[param] ? param : 'label', tabs);
}
