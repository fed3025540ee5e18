import { z } from 'zod';
import type { DayRange } from '@/lib/common/calendar';
import type { Addition, CounterRow, CounterTable } from '@/lib/db/database';
import { select } from '@/lib/db/select';
import { splitBin, type Histograms } from '@/lib/sites/model/bins';
import { WHOLE_SITE, type Facet } from '@/lib/sites/model/counters';
import { codeCount, type CodeCount } from '@/lib/sites/model/histogram';
import type { Scope } from '@/lib/sites/model/scope';
import { pageFacetRowsSql } from './page-facets';
import { pagesCondition } from './page-sets';
import { importedRows, planRows, type Period } from './period';

const SITE_FACET_DAY: CounterTable = {
  name: 'SiteFacetDay',
  keys: ['siteKey', 'facet', 'day', 'code'],
  counts: ['count'],
};
const PAGE_FACET_DAY: CounterTable = {
  name: 'PageFacetDay',
  keys: ['siteKey', 'day', 'hash', 'facet', 'code'],
  counts: ['views'],
};

export function histogramAdditions(siteKey: number, days: ReadonlyMap<number, Histograms>): Addition[] {
  const siteRows: CounterRow[] = [];
  const pageRows: CounterRow[] = [];
  for (const [day, histograms] of days) {
    for (const [hash, bins] of histograms) {
      for (const [bin, count] of bins) {
        const { facetId, code } = splitBin(bin);
        if (hash === WHOLE_SITE) siteRows.push([siteKey, facetId, day, code, count]);
        else pageRows.push([siteKey, day, hash, facetId, code, count]);
      }
    }
  }
  return [
    { table: SITE_FACET_DAY, rows: siteRows },
    { table: PAGE_FACET_DAY, rows: pageRows },
  ];
}

/** A facet's counts over a range, in the order of their codes. */
export function readHistogram(period: Period, facet: Facet, range: DayRange = period.range): Promise<CodeCount[]> {
  const plan = planRows(period, range);
  const where = `WHERE "siteKey" = ${period.siteKey} AND "facet" = ${facet.id}`;
  return select(
    period.db,
    codeCount,
    `SELECT "code", SUM("count") AS "count" FROM (
       SELECT "code", "count" FROM "SiteFacetMonth" ${where} AND "month" IN ${plan.months}
       UNION ALL SELECT "code", "count" FROM "SiteFacetDay" ${where} AND "day" IN ${plan.days}
       UNION ALL SELECT "code", "count" ${importedRows('ImportFacetDay', period.siteKey, plan)} AND "facet" = ${facet.id}
     ) AS "counts" GROUP BY "code" ORDER BY "code"`,
  );
}

/** The same for some pages, of a facet that is kept by page. */
export function readPageHistogram(
  period: Period,
  facet: Facet,
  pages: { hashes: readonly number[] },
): Promise<CodeCount[]> {
  const rows = pageFacetRowsSql(period, `${pagesCondition(pages)} AND "facet" = ${facet.id}`);
  return select(
    period.db,
    codeCount,
    `SELECT "code", SUM("views") AS "count" FROM (${rows}) AS "counts" GROUP BY "code" ORDER BY "code"`,
  );
}

const numbersByName = z.record(z.string(), z.number());

/** For each day that the site counted itself: the facet's total, and the counts of `codes` under the names given. */
export function readFacetDays<Name extends string>(
  { db, site, range }: Pick<Scope, 'db' | 'site' | 'range'>,
  facet: Facet,
  codes: Record<Name, number>,
): Promise<Record<Name | 'day' | 'total', number>[]> {
  const named = Object.entries<number>(codes).map(
    ([name, code]) => `SUM(CASE WHEN "code" = ${code} THEN "count" ELSE 0 END) AS "${name}"`,
  );
  return select(
    db,
    numbersByName,
    `SELECT ${['"day"', 'SUM("count") AS "total"', ...named].join(', ')} FROM "SiteFacetDay"
     WHERE "siteKey" = ? AND "facet" = ? AND "day" BETWEEN ? AND ? GROUP BY "day"`,
    [site.key, facet.id, range.from, range.to],
  ) as Promise<Record<Name | 'day' | 'total', number>[]>;
}
