import { daysOf, formatDay } from '@/lib/common/calendar';
import type { Revenue } from '@/lib/sites/model/conversions';
import { UNKNOWN_COUNTRY } from '@/lib/sites/model/country';
import { autoEventOf, OTHER_VALUE, type LabelValue } from '@/lib/sites/model/labels';
import type { Measure } from '@/lib/sites/model/measures';
import { isPagesFilter, type Scope } from '@/lib/sites/model/scope';
import type { Coverage } from '@/lib/sites/model/shapes';
import { AUTO_EVENTS, type AutoEvent, type Label } from '@/lib/sites/model/site';
import {
  campaignArrivals,
  pageReferrers,
  readArrivalDays,
  readTopArrivals,
  type ArrivalList,
} from '@/lib/sites/store/arrival-lists';
import { readRevenueByDay, readRevenueByEvent } from '@/lib/sites/store/conversions';
import { readLabelDays, readTopValues, type LabelSums } from '@/lib/sites/store/labels';
import { coverageOf, readTimeline, type Timeline } from './coverage';
import { eventMeasures, readAudiences } from './event-audiences';
import { revenueBy } from './revenue';

/** The longest list that can be asked for. */
export const MAX_LABEL_ROWS = 200_000;

export interface LabelRow extends LabelValue, LabelSums {
  /** As stored: what `labelTrend` takes. */
  value: LabelValue;
  /** The row that stands for values beyond the daily cap. Its name is "other". */
  isOther: boolean;
  /** Countries only; null where unknown. */
  code: string | null;
  /** Events only. Null without visitors, and for "other", which mixes events. */
  conversionsPerVisitorDay: number | null;
  rateIsLowerBound: boolean;
  revenue?: Revenue;
}

export interface LabelBreakdown {
  rows: LabelRow[];
  /** Distinct values in the range, whatever the limit. */
  totalRows: number;
  total: number;
  /** Events only: what conversions are divided by. */
  visitorDays: number;
  measured: Coverage;
  /** Events only. */
  autoEvents: Partial<Record<AutoEvent, Coverage>>;
}

export interface LabelTrend {
  days: (LabelSums & { date: string; revenue?: Revenue })[];
  measured: Coverage;
}

type FoundValue = Awaited<ReturnType<typeof readTopValues>>[number];

const englishRegions = new Intl.DisplayNames('en', { type: 'region' });

function naming(label: Label, stored: string): Pick<LabelRow, 'name' | 'code' | 'isOther'> {
  if (stored === OTHER_VALUE.name) return { name: 'other', code: null, isOther: true };
  if (label !== 'country') return { name: stored, code: null, isOther: false };
  if (stored === UNKNOWN_COUNTRY) return { name: 'Unknown', code: null, isOther: false };
  return { name: englishRegions.of(stored) ?? stored, code: stored, isOther: false };
}

/** A row as it is before anything that only events have. */
function plainRow(label: Label, { name, source, medium, count, conversions }: LabelValue & LabelSums): LabelRow {
  const value = { name, source, medium };
  const rate = { conversionsPerVisitorDay: null, rateIsLowerBound: false };
  return { ...value, ...naming(label, name), value, count, conversions, ...rate };
}

function breakdownOf(label: Label, found: FoundValue[], measured: Coverage): LabelBreakdown {
  const { totalRows = 0, total = 0 } = found[0] ?? {};
  return { rows: found.map((row) => plainRow(label, row)), totalRows, total, visitorDays: 0, measured, autoEvents: {} };
}

async function eventBreakdown(scope: Scope, timeline: Timeline, limit: number): Promise<LabelBreakdown> {
  const [found, audiences, amounts] = await Promise.all([
    readTopValues(scope, 'event', limit),
    readAudiences(scope, timeline),
    readRevenueByEvent(scope),
  ]);
  const measureOf = eventMeasures(scope.site, timeline);
  const revenueOfEvent = revenueBy(amounts, ({ event }) => event);
  const plain = breakdownOf('event', found, coverageOf(timeline, measureOf()));
  const rows = plain.rows.map((row) => {
    const audience = row.isOther ? undefined : audiences[measureOf(row.name)];
    return {
      ...row,
      conversionsPerVisitorDay: audience?.visitorDays ? row.conversions / audience.visitorDays : null,
      rateIsLowerBound: audience?.isUpperBound ?? false,
      revenue: revenueOfEvent(row.value.name),
    };
  });
  return {
    ...plain,
    rows,
    visitorDays: audiences[measureOf()].visitorDays,
    autoEvents: Object.fromEntries(AUTO_EVENTS.map((name) => [name, coverageOf(timeline, name)])),
  };
}

/**
 * The arrivals that answer for a label, if any. Only they know a page's referring hosts. They also name campaigns, which
 * a site without that label, such as a Blog, would otherwise be sent and never show.
 */
function arrivalsFor(scope: Scope, label: Label, timeline: Timeline): ArrivalList | undefined {
  if (label === 'referrer' && isPagesFilter(scope.filter)) return pageReferrers(scope, scope.filter);
  const wasOff = (measure: Measure): boolean => coverageOf(timeline, measure).state === 'off';
  return label === 'campaign' && wasOff(label) && !wasOff('arrivals') ? campaignArrivals(scope) : undefined;
}

/** Referring hosts follow a page or section filter. No other label is kept by page. */
export async function labelBreakdown(scope: Scope, label: Label, limit: number): Promise<LabelBreakdown> {
  const timeline = await readTimeline(scope);
  if (label === 'event') return eventBreakdown(scope, timeline, limit);
  const arrivals = arrivalsFor(scope, label, timeline);
  if (arrivals) {
    const found = (await readTopArrivals(arrivals, limit)).map((row) => ({
      ...row,
      source: '',
      medium: '',
      conversions: 0,
    }));
    return breakdownOf(label, found, coverageOf(timeline, 'arrivals'));
  }
  return breakdownOf(label, await readTopValues(scope, label, limit), coverageOf(timeline, label));
}

function everyDay({ range }: Scope, found: { day: number; count: number; conversions?: number }[]): LabelTrend['days'] {
  const byDay = new Map(found.map((row) => [row.day, row]));
  return daysOf(range).map((day) => {
    const { count = 0, conversions = 0 } = byDay.get(day) ?? {};
    return { date: formatDay(day), count, conversions };
  });
}

/** Every day of the range. `only` narrows it by whichever fields it has; a country is named by its code. */
export async function labelTrend(scope: Scope, label: Label, only: Partial<LabelValue> = {}): Promise<LabelTrend> {
  const timeline = await readTimeline(scope);
  const arrivals = arrivalsFor(scope, label, timeline);
  if (arrivals) {
    const found = await readArrivalDays(arrivals, only.name);
    return { days: everyDay(scope, found), measured: coverageOf(timeline, 'arrivals') };
  }
  const days = everyDay(scope, await readLabelDays(scope, label, only));
  if (label !== 'event') return { days, measured: coverageOf(timeline, label) };
  const revenueOn = revenueBy(await readRevenueByDay(scope, only.name), ({ day }) => formatDay(day));
  const measure = autoEventOf(only.name ?? '') ?? eventMeasures(scope.site, timeline)(only.name);
  const withRevenue = days.map((day) => {
    const revenue = revenueOn(day.date);
    return revenue.length ? { ...day, revenue } : day;
  });
  return { days: withRevenue, measured: coverageOf(timeline, measure) };
}
