/** The events with their trend, and the open tab's list. Nothing here is ordered or chosen by money, which may be hidden. */
import { formatDay } from '@/lib/common/calendar';
import { sum } from '@/lib/common/lists';
import { chosenTab, type View } from '@/lib/common/view';
import { dayNumber } from '@/lib/protocol/day';
import { CONVERSION_LISTS, type BrokenPages, type Conversions } from '@/lib/sites/model/conversions';
import { autoEventOf, valueKey } from '@/lib/sites/model/labels';
import type { MeasureState } from '@/lib/sites/model/measures';
import type { Scope } from '@/lib/sites/model/scope';
import { stateBetween } from '@/lib/sites/model/spans';
import { siteBrokenPages } from '@/lib/sites/queries/broken-pages';
import { siteConversions } from '@/lib/sites/queries/conversions';
import { bucketsOf, defaultInterval, withoutHours, type DayInterval } from '@/lib/sites/queries/intervals';
import { labelBreakdown, labelTrend, type LabelBreakdown, type LabelRow } from '@/lib/sites/queries/labels';
import type { SiteContext } from './context';

/** The export has the rest. */
const LISTED_ROWS = 100;

export const CONVERSION_TABS = [...CONVERSION_LISTS, 'broken'] as const;

export interface EventTrend {
  interval: DayInterval;
  points: { from: string; to: string; unfinished: boolean; state: MeasureState; count: number; conversions: number }[];
}

export interface ConversionsCardData {
  events: LabelBreakdown;
  /** The row that the address picks. Without one, the trend is of all events. */
  chosen: LabelRow | null;
  /** Null without events. */
  trend: EventTrend | null;
  tab: (typeof CONVERSION_TABS)[number];
  /** The open tab's list: one of these two, or neither without events. */
  conversions: Conversions | null;
  broken: BrokenPages | null;
}

/** `label` and `value` are in links that people have kept. */
function chosenRow({ params }: View, rows: LabelRow[]): LabelRow | undefined {
  if (params.event) return rows.find(({ value }) => value.name === params.event);
  return params.label === 'event' ? rows.find(({ value }) => valueKey(value) === params.value) : undefined;
}

/** The owner's own events matter more than clicks that the tracker noticed. */
function leadingRow(rows: LabelRow[]): LabelRow | undefined {
  const named = rows.filter(({ isOther }) => !isOther);
  return named.find(({ name }) => !autoEventOf(name)) ?? named[0];
}

async function loadTrend(scope: Scope, row: LabelRow | undefined): Promise<EventTrend> {
  const today = dayNumber(scope.now, scope.site.timeZone);
  const { range, interval } = withoutHours(scope.range, defaultInterval(scope.range));
  const { days, measured } = await labelTrend({ ...scope, range }, 'event', row?.value);
  const points = bucketsOf({ from: range.from, to: Math.min(range.to, today) }, interval).map(({ from, to }) => {
    const within = days.slice(from - range.from, to - range.from + 1);
    const sums = { count: sum(within, (day) => day.count), conversions: sum(within, (day) => day.conversions) };
    const dates = { from: formatDay(from), to: formatDay(to) };
    return { ...dates, unfinished: to === today, state: stateBetween(measured, dates.from, dates.to), ...sums };
  });
  return { interval, points };
}

/** Null under a filter, as events are not counted with pages, browsers or systems. */
export async function loadConversionsCard(
  scope: Scope,
  { view }: Pick<SiteContext, 'view'>,
): Promise<ConversionsCardData | null> {
  if (scope.filter) return null;
  const events = await labelBreakdown(scope, 'event', LISTED_ROWS);
  const chosen = chosenRow(view, events.rows);
  const split = chosen && !chosen.isOther ? chosen : leadingRow(events.rows);
  const tab = chosenTab(view, 'by', CONVERSION_TABS);
  const [trend, conversions, broken] = await Promise.all([
    events.rows.length ? loadTrend(scope, chosen) : null,
    split && tab !== 'broken' ? siteConversions(scope, { event: split.name, by: tab, limit: LISTED_ROWS }) : null,
    tab === 'broken' ? siteBrokenPages(scope, LISTED_ROWS) : null,
  ]);
  return { events, chosen: chosen ?? null, trend, tab, conversions, broken };
}
