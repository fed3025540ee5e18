import { datesOf } from '@/lib/common/calendar';
import { sum } from '@/lib/common/lists';
import { decodeVital, VITALS, type Vital } from '@/lib/protocol/vitals';
import type { CodeCount } from '@/lib/sites/model/histogram';
import { isPagesFilter, type PagesFilter, type Scope } from '@/lib/sites/model/scope';
import type { Interval } from '@/lib/sites/model/shapes';
import {
  ratingOf,
  type RatingCounts,
  type SlowestPages,
  type VitalFigure,
  type Vitals,
  type VitalsTrend,
} from '@/lib/sites/model/vitals';
import { withMergedHashes } from '@/lib/sites/store/page-sets';
import { readPeriod } from '@/lib/sites/store/period';
import { readSlowestPages, readVitalHistogram, type PageP75 } from '@/lib/sites/store/vitals';
import { coverageOf, readTimeline } from './coverage';
import { describePages } from './describe-pages';
import { bucketsOf, defaultInterval, withoutHours } from './intervals';

export const DEFAULT_SLOWEST_PAGES = 50;
export const MAX_SLOWEST_PAGES = 1_000;

function byVital<Value>(valueOf: (vital: Vital) => Value): Record<Vital, Value> {
  return { lcp: valueOf('lcp'), inp: valueOf('inp'), cls: valueOf('cls') };
}

async function readByVital<Value>(read: (vital: Vital) => Promise<Value>): Promise<Record<Vital, Value>> {
  const values = await Promise.all(VITALS.map(read));
  return byVital((vital) => values[VITALS.indexOf(vital)] as Value);
}

/** Vitals are kept by page and by nothing else. */
function pagesOf({ filter }: Scope): PagesFilter | undefined {
  return isPagesFilter(filter) ? filter : undefined;
}

function figureOf(vital: Vital, histogram: readonly CodeCount[]): VitalFigure {
  const samples = sum(histogram, ({ count }) => count);
  let remaining = Math.ceil(samples * 0.75);
  const found = histogram.find(({ count }) => (remaining -= count) <= 0);
  return found ? { p75: decodeVital(vital, found.code), samples } : null;
}

function countRatings(vital: Vital, histogram: readonly CodeCount[]): RatingCounts {
  const counts = { good: 0, needsImprovement: 0, poor: 0 };
  for (const { code, count } of histogram) counts[ratingOf(vital, decodeVital(vital, code))] += count;
  return counts;
}

export async function siteVitals(scope: Scope): Promise<Vitals> {
  const timeline = await readTimeline(scope);
  const histograms = await readByVital((vital) => readVitalHistogram(timeline.period, vital, pagesOf(scope)));
  return {
    ...byVital((vital) => figureOf(vital, histograms[vital])),
    ratings: byVital((vital) => countRatings(vital, histograms[vital])),
    coverage: coverageOf(timeline, 'vitals'),
  };
}

export async function siteVitalsTrend(
  scope: Scope,
  wanted: Interval = defaultInterval(scope.range),
): Promise<VitalsTrend> {
  const { range, interval, widened } = withoutHours(scope.range, wanted);
  const period = await readPeriod({ ...scope, range });
  const points = [];
  for (const bucket of bucketsOf(range, interval)) {
    const figures = await readByVital(async (vital) =>
      figureOf(vital, await readVitalHistogram(period, vital, pagesOf(scope), bucket)),
    );
    points.push({ ...datesOf(bucket), ...figures });
  }
  return { interval, widened, points };
}

export async function listSlowestPages(
  scope: Scope,
  { sort, offset, limit }: { sort: Vital; offset: number; limit: number },
): Promise<SlowestPages> {
  const { db, site } = scope;
  const period = await readPeriod(scope);
  const ranked = await readSlowestPages(period, sort, pagesOf(scope), { offset, limit });
  // Past the end of the list there is no row to say how long it is.
  const [first] =
    ranked.length || !offset ? ranked : await readSlowestPages(period, sort, pagesOf(scope), { offset: 0, limit: 1 });
  const totalRows = first?.totalRows ?? 0;

  const listed = ranked.map(({ hash }) => hash);
  const pages = { hashes: await withMergedHashes(db, site.key, listed) };
  const found = await readByVital(async (vital) => {
    const rows = vital === sort ? ranked : await readSlowestPages(period, vital, pages, { offset: 0, limit });
    return new Map<number, PageP75>(rows.map((row) => [row.hash, row]));
  });
  const describe = await describePages(db, site, listed);
  const rows = listed.map((hash) => ({
    ...describe(hash),
    ...byVital((vital): VitalFigure => {
      const row = found[vital].get(hash);
      return row ? { p75: decodeVital(vital, row.code), samples: row.samples } : null;
    }),
  }));
  return { sort, rows, totalRows, nextOffset: offset + limit < totalRows ? offset + limit : null };
}
