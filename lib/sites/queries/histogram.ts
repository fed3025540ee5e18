import type { DayRange } from '@/lib/common/calendar';
import { importedRows, planRows, type Period } from './period';

export interface CodeCount {
  code: number;
  count: number;
}

/** One facet's counts over a range, in the order of their codes. */
export function readHistogram(period: Period, facet: number, range: DayRange = period.range): Promise<CodeCount[]> {
  const plan = planRows(period, range);
  const where = `WHERE "siteKey" = ${period.siteKey} AND "facet" = ${facet}`;
  return period.db.query<CodeCount>(
    `SELECT "code", SUM("count") AS "count" FROM (
       SELECT "code", "count" FROM "SiteFacetMonth" ${where} AND "month" IN ${plan.months}
       UNION ALL SELECT "code", "count" FROM "SiteFacetDay" ${where} AND "day" IN ${plan.days}
       UNION ALL SELECT "code", "count" ${importedRows('ImportFacetDay', period.siteKey, plan)} AND "facet" = ${facet}
     ) AS "counts" GROUP BY "code" ORDER BY "code"`,
  );
}

/** The counts of the codes from `from` to `to`, both included. */
export function countBetween(histogram: readonly CodeCount[], from: number, to = from): number {
  return histogram.reduce((total, { code, count }) => (code >= from && code <= to ? total + count : total), 0);
}
