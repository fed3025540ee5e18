/** Reads the histograms of Core Web Vitals from the facet tables. */
import { z } from 'zod';
import { daysOf, type DayRange } from '@/lib/common/calendar';
import { select } from '@/lib/db/select';
import type { Vital } from '@/lib/protocol/vitals';
import { OTHER_PAGES } from '@/lib/sites/model/counters';
import { codeCount, type CodeCount } from '@/lib/sites/model/histogram';
import type { PagesFilter } from '@/lib/sites/model/scope';
import { MIN_VITAL_SAMPLES, VITAL_FACET_IDS } from '@/lib/sites/model/vitals';
import { pageFacetRowsSql } from './page-facets';
import { pagesCondition, sumByPageSql } from './page-sets';
import { planRows, type Period } from './period';

type Pages = Pick<PagesFilter, 'hashes'>;

/** A page that is left after midnight reports on a day that may have no view, so no day can be passed over. */
function withEveryDay(period: Period, range: DayRange): Period {
  const days = daysOf(range).map((day) => ({ day, views: 0, visitors: 0, newVisitors: 0, imported: false }));
  return { ...period, range, days };
}

function pageRowsSql(period: Period, vital: Vital, pages: Pages | undefined): string {
  return pageFacetRowsSql(period, `"facet" = ${VITAL_FACET_IDS[vital]} AND ${pagesCondition(pages)}`);
}

function siteRowsSql(period: Period, vital: Vital): string {
  const { months, days } = planRows(period);
  const rowsOf = (table: string): string =>
    `SELECT "code", "count" AS "views" FROM "${table}" WHERE "siteKey" = ${period.siteKey} AND "facet" = ${VITAL_FACET_IDS[vital]}`;
  return `${rowsOf('SiteFacetMonth')} AND "month" IN ${months} UNION ALL ${rowsOf('SiteFacetDay')} AND "day" IN ${days}`;
}

/** Of some pages, or without them of the whole site. In the order of the codes. */
export function readVitalHistogram(
  period: Period,
  vital: Vital,
  pages: Pages | undefined,
  range = period.range,
): Promise<CodeCount[]> {
  const part = withEveryDay(period, range);
  const rows = pages ? pageRowsSql(part, vital, pages) : siteRowsSql(part, vital);
  return select(
    period.db,
    codeCount,
    `SELECT "code", SUM("views") AS "count" FROM (${rows}) AS "counts" GROUP BY "code" ORDER BY "code"`,
  );
}

const pageP75 = z.object({ hash: z.number(), code: z.number(), samples: z.number(), totalRows: z.number() });
export type PageP75 = z.output<typeof pageP75>;

/**
 * The bin of each listed page's 75th percentile: the slowest first, and those with few samples after all others. A hash
 * with neither a view nor a name is not a page.
 */
export function readSlowestPages(
  period: Period,
  vital: Vital,
  pages: Pages | undefined,
  { offset, limit }: { offset: number; limit: number },
): Promise<PageP75[]> {
  const { db, siteKey, range } = period;
  const bins = sumByPageSql(siteKey, pageRowsSql(withEveryDay(period, range), vital, pages), ['views'], ['code']);
  return select(
    db,
    pageP75,
    `SELECT "hash", MIN("code") AS "code", "samples", COUNT(*) OVER () AS "totalRows" FROM (
       SELECT "hash", "code", SUM("views") OVER (PARTITION BY "hash" ORDER BY "code") AS "upTo",
         SUM("views") OVER (PARTITION BY "hash") AS "samples"
       FROM (${bins}) AS "bins"
     ) AS "ranks"
     WHERE "upTo" * 4 >= "samples" * 3 AND "hash" <> ${OTHER_PAGES} AND (
       EXISTS (SELECT 1 FROM "PageTotal" t WHERE t."siteKey" = ${siteKey} AND t."hash" = "ranks"."hash")
       OR EXISTS (SELECT 1 FROM "PageName" n WHERE n."siteKey" = ${siteKey} AND n."hash" = "ranks"."hash")
     )
     GROUP BY "hash", "samples" ORDER BY "samples" < ${MIN_VITAL_SAMPLES}, 2 DESC, "samples" DESC, "hash" LIMIT ? OFFSET ?`,
    [limit, offset],
  );
}
