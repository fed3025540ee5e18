/** One event, split by one fact of the arrival that came before it. */
import type { DayRange } from '@/lib/common/calendar';
import { addTo, entryOf, sum } from '@/lib/common/lists';
import { codeName } from '@/lib/protocol/codes';
import { WITHIN_SITE } from '@/lib/protocol/match';
import { NO_VALUE } from '@/lib/sites/model/arrivals';
import type { ConversionList, ConversionRow, Conversions, Outcome } from '@/lib/sites/model/conversions';
import { FACETS, OTHER_PAGES } from '@/lib/sites/model/counters';
import { within } from '@/lib/sites/model/days';
import { OTHER_VALUE } from '@/lib/sites/model/labels';
import type { Measure } from '@/lib/sites/model/measures';
import {
  readCredits,
  readNamedArrivals,
  readRevenueByDay,
  type Credit,
  type NamedArrivals,
} from '@/lib/sites/store/conversions';
import { readHistogram } from '@/lib/sites/store/facets';
import { readLabelDays, type LabelScope } from '@/lib/sites/store/labels';
import { readArrivals } from '@/lib/sites/store/page-figures';
import { pagesCondition } from '@/lib/sites/store/page-sets';
import type { Period } from '@/lib/sites/store/period';
import { coverageOf, coveredDays, readTimeline, type Timeline } from './coverage';
import { describePages } from './describe-pages';
import { eventMeasures } from './event-audiences';
import { revenueOf } from './revenue';

type Counts = Omit<Credit, 'name'>;

/** What tells a list's rows apart, of a name as it is stored. */
function keyOf(by: ConversionList, stored: string): string {
  // Codes from a later version all read as "Other".
  if (by === 'source' && stored !== OTHER_VALUE.name) return codeName('source', Number(stored));
  return by === 'landing' && Number(stored) === OTHER_PAGES ? OTHER_VALUE.name : stored;
}

async function listArrivals(period: Period, by: ConversionList): Promise<NamedArrivals[]> {
  if (by === 'landing') {
    const byPage = await readArrivals(period, pagesCondition(undefined));
    return [...byPage].map(([hash, arrivals]) => ({ name: String(hash), arrivals }));
  }
  if (by !== 'source') return readNamedArrivals(period, by);
  const outside = (await readHistogram(period, FACETS.source)).filter(({ code }) => code !== WITHIN_SITE);
  return outside.map(({ code, count }) => ({ name: String(code), arrivals: count }));
}

async function sumArrivals(period: Period, by: ConversionList, ranges: DayRange[]): Promise<Map<string, number>> {
  const sums = new Map<string, number>();
  for (const range of ranges) {
    const found = await listArrivals({ ...period, range, days: within(period.days, range) }, by);
    for (const { name, arrivals } of found) addTo(sums, keyOf(by, name), arrivals);
  }
  return sums;
}

/** The days on which an arrival could lead to a counted conversion: a rate leaves out the others. */
function ratedDays(
  timeline: Timeline,
  eventMeasure: Measure,
): { ranges: DayRange[]; isWhole: boolean; hasPartDays: boolean } {
  const eventDays = coveredDays(timeline, eventMeasure);
  const days = coveredDays(timeline, 'arrivals').map(({ day, state }, index) => ({
    day,
    states: [state, eventDays[index]?.state],
  }));
  const rated = days.filter(({ states }) => !states.includes('off'));
  const ranges: DayRange[] = [];
  for (const { day } of rated) {
    const last = ranges.at(-1);
    if (last?.to === day - 1) last.to = day;
    else ranges.push({ from: day, to: day });
  }
  return {
    ranges,
    isWhole: rated.length === days.length,
    hasPartDays: rated.some(({ states }) => states.includes('part')),
  };
}

async function readTotals(scope: LabelScope, event: string): Promise<Counts[]> {
  const [days, amounts] = await Promise.all([
    readLabelDays(scope, 'event', { name: event }),
    readRevenueByDay(scope, event),
  ]);
  return [
    ...days.map(({ count, conversions }) => ({ events: count, conversions, currency: '', minor: 0 })),
    ...amounts.map(({ currency, minor }) => ({ events: 0, conversions: 0, currency, minor })),
  ];
}

function outcomeOf(counts: readonly Counts[] = []): Outcome {
  return {
    events: sum(counts, (each) => each.events),
    conversions: sum(counts, (each) => each.conversions),
    revenue: revenueOf(counts),
  };
}

function negated({ events, conversions, currency, minor }: Counts): Counts {
  return { events: -events, conversions: -conversions, currency, minor: -minor };
}

/** Never stored: it is what the list leaves of the totals, so it takes in earlier days and back-end events. */
function unknownRows(totals: Counts[], credits: Credit[]): ConversionRow[] {
  const outcome = outcomeOf([...totals, ...credits.map(negated)]);
  const row = { name: 'Unknown', arrivals: 0, ...outcome, conversionRate: null, isUnknown: true, isOther: false };
  return outcome.events > 0 ? [row] : [];
}

function byOutcome(a: ConversionRow, b: ConversionRow): number {
  return b.conversions - a.conversions || b.events - a.events || b.arrivals - a.arrivals || (a.name < b.name ? -1 : 1);
}

/** Puts each row's path in place of its hash. */
async function withPages({ db, site }: LabelScope, rows: ConversionRow[]): Promise<ConversionRow[]> {
  const hashes = rows.filter(({ isOther }) => !isOther).map(({ name }) => Number(name));
  const describe = await describePages(db, site, hashes);
  return rows.map((row) => {
    if (row.isOther) return row;
    const page = describe(Number(row.name));
    return { ...row, name: page.path ?? `Unnamed page ${page.hash}`, page };
  });
}

export async function siteConversions(
  scope: LabelScope,
  { event, by, limit }: { event: string; by: ConversionList; limit: number },
): Promise<Conversions> {
  // In this order, an event that is committed between the two reads cannot make the list exceed the totals.
  const credits = await readCredits(scope, event, by);
  const [totals, timeline] = await Promise.all([readTotals(scope, event), readTimeline(scope)]);
  const arrivals = await sumArrivals(timeline.period, by, [scope.range]);
  const rated = ratedDays(timeline, eventMeasures(scope.site, timeline)(event));
  const ratedArrivals = rated.isWhole ? arrivals : await sumArrivals(timeline.period, by, rated.ranges);

  const credited = new Map<string, Credit[]>();
  for (const credit of credits) entryOf(credited, keyOf(by, credit.name), () => []).push(credit);
  const keys = new Set([...credited.keys(), ...arrivals.keys()]);
  keys.delete(NO_VALUE);

  const rows = [...keys].map((key): ConversionRow => {
    const outcome = outcomeOf(credited.get(key));
    const isOther = key === OTHER_VALUE.name;
    const chances = ratedArrivals.get(key);
    return {
      name: isOther ? 'other' : key,
      arrivals: arrivals.get(key) ?? 0,
      ...outcome,
      conversionRate: chances && !isOther ? outcome.conversions / chances : null,
      isUnknown: false,
      isOther,
    };
  });
  const listed = rows.sort(byOutcome).slice(0, limit);
  const unknown = unknownRows(totals, credits);
  return {
    event,
    by,
    rows: [...(by === 'landing' ? await withPages(scope, listed) : listed), ...unknown],
    totalRows: rows.length + unknown.length,
    total: outcomeOf(totals),
    none: outcomeOf(credited.get(NO_VALUE)),
    rateIsLowerBound: rated.hasPartDays,
    measured: coverageOf(timeline, 'arrivals'),
  };
}
