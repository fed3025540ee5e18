/** How much of a range a site counted at all, and how much of that with each measure. */
import { daysOf, formatDay, type DayRange } from '@/lib/common/calendar';
import { sum } from '@/lib/common/lists';
import { localDay } from '@/lib/common/local-time';
import { MS_PER_DAY } from '@/lib/protocol/day';
import { within } from '@/lib/sites/model/days';
import { measuredDay, type MeasuredDay } from '@/lib/sites/model/measure-history';
import type { Measure } from '@/lib/sites/model/measures';
import type { Scope } from '@/lib/sites/model/scope';
import type { Coverage } from '@/lib/sites/model/shapes';
import { combinedState } from '@/lib/sites/model/spans';
import { readEndDays, readTotals } from '@/lib/sites/store/counters';
import { readHistories, type Histories } from '@/lib/sites/store/measures';
import { readPeriod, type Period } from '@/lib/sites/store/period';

/** A period, with all that is known of what was being counted in it. */
export interface Timeline {
  period: Period;
  histories: Histories;
  timeZone: string;
  now: number;
  /** Infinity until the site has counted a view itself. */
  firstCountedDay: number;
  /** From the first imported day to the last. */
  imports: DayRange | null;
}

export async function readTimeline(scope: Pick<Scope, 'db' | 'site' | 'range' | 'now'>): Promise<Timeline> {
  const { db, site, now } = scope;
  const [period, histories, { firstDay }, [from, to]] = await Promise.all([
    readPeriod(scope),
    readHistories(db, site.key),
    readTotals(db, site.key),
    readEndDays(db, site.key, 'imported'),
  ]);
  const imports = from === undefined || to === undefined ? null : { from, to };
  return { period, histories, timeZone: site.timeZone, now, firstCountedDay: firstDay ?? Infinity, imports };
}

/** Days after imported history began that neither it nor the site's own counting covers. They are unknown, not zero. */
export function countMissingDays({ period, imports, firstCountedDay }: Timeline, range: DayRange): number {
  if (!imports) return 0;
  const end = firstCountedDay === Infinity ? imports.to : firstCountedDay - 1;
  const uncounted = { from: Math.max(range.from, imports.from), to: Math.min(range.to, end) };
  return Math.max(0, uncounted.to - uncounted.from + 1) - within(period.days, uncounted).length;
}

export interface CoveredDay extends MeasuredDay {
  day: number;
  /** Of the site's own counts. */
  views: number;
  visitors: number;
}

/** The period's days from the site's first data until today. Imported history has none of the measures. */
export function coveredDays(timeline: Timeline, measure: Measure): CoveredDay[] {
  const { period, timeZone, imports } = timeline;
  const history = timeline.histories.get(measure) ?? [];
  const today = localDay(timeline, timeline.now);
  const start = Math.min(timeline.firstCountedDay, today);
  const counted = new Map(period.days.filter(({ imported }) => !imported).map((row) => [row.day, row]));
  const imported = new Set(period.days.filter((row) => row.imported).map(({ day }) => day));
  const from = Math.max(period.range.from, Math.min(start, imports?.from ?? start));
  // A zone's or a clock's error can leave counts on a later day than today.
  const to = Math.min(period.range.to, Math.max(today, ...counted.keys()));
  return (from > to ? [] : daysOf({ from, to })).map((day) => {
    const { views = 0, visitors = 0 } = counted.get(day) ?? {};
    const wasCounting = counted.has(day) || (day >= start && !imported.has(day));
    return { day, views, visitors, ...measuredDay(wasCounting ? history : [], { day, views }, timeZone) };
  });
}

function spansOf(days: readonly CoveredDay[]): Coverage['spans'] {
  const spans: Coverage['spans'] = [];
  for (const { day, state } of days) {
    const [last, date] = [spans.at(-1), formatDay(day)];
    if (last?.state === state) last.to = date;
    else spans.push({ from: date, to: date, state });
  }
  return spans;
}

export function coverageOf(timeline: Timeline, measure: Measure): Coverage {
  const days = coveredDays(timeline, measure);
  const latest = timeline.histories.get(measure)?.at(-1);
  const isOn = latest?.afterwards === 'on';
  const turnedOnAt = isOn ? latest.changedAt : null;
  return {
    state: combinedState(days),
    spans: spansOf(days),
    missedViews: sum(days, (day) => day.missedViews),
    unknownViews: sum(days, (day) => day.unknownViews),
    isOn,
    since: latest && turnedOnAt !== null ? formatDay(latest.day) : null,
    isNew: turnedOnAt !== null && timeline.now - turnedOnAt < MS_PER_DAY,
  };
}
