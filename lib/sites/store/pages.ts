import { z } from 'zod';
import type { SqlReader } from '@/lib/db/database';
import { selectOne, selectTotal } from '@/lib/db/select';
import { numberList } from '@/lib/db/sql-text';
import { COUNTERS, FACETS, OTHER_PAGES } from '@/lib/sites/model/counters';
import { isPagesFilter, type Filter } from '@/lib/sites/model/scope';
import type { Site } from '@/lib/sites/model/site';
import { PAGE_BASELINE } from './baselines';
import { pageFacetRowsSql } from './page-facets';
import { pagesCondition } from './page-sets';
import { pageRowsSql, type Period } from './period';
import { searchSql } from './search';

export interface PageListOptions {
  /** Part of a path, or a hash. */
  search?: string;
  unnamed?: boolean;
  offset: number;
  limit: number;
}

type PageCounts = Record<keyof typeof COUNTERS.pageDay.counts, number>;

const COUNT_COLUMNS = Object.keys(COUNTERS.pageDay.counts);

/** Rows of a hash and its counts, several for each page. Of a source, browser or system only the views are known. */
function filteredRowsSql(period: Period, filter: Filter | undefined): string {
  if (!filter || isPagesFilter(filter)) return pageRowsSql(period, COUNTERS.pageDay, pagesCondition(filter));
  const rows = pageFacetRowsSql(
    period,
    `"facet" = ${FACETS[filter.kind].id} AND "code" IN ${numberList(filter.codes)}`,
  );
  const columns = COUNT_COLUMNS.map((name) => (name === 'views' ? '"views"' : `0 AS "${name}"`));
  return `SELECT "hash", ${columns.join(', ')} FROM (${rows}) AS "counts"`;
}

const listTotals = z.object({
  totalRows: z.number(),
  unnamedPages: z.number(),
  otherPagesViews: z.number(),
  viewsWithPage: z.number(),
});
const listedPage = z.object({ hash: z.number(), path: z.string().nullable(), collidingPath: z.string().nullable() });
const pageCounts = z.object(Object.fromEntries(COUNT_COLUMNS.map((name) => [name, z.number()])));

export interface StoredPageList extends z.output<typeof listTotals> {
  rows: (z.output<typeof listedPage> & { counts: PageCounts })[];
}

/** The most viewed pages, each with every count that is declared by day and page. */
export async function readPageList(
  period: Period,
  site: Site,
  filter: Filter | undefined,
  options: PageListOptions,
): Promise<StoredPageList> {
  const search = searchSql(options.search ?? '', site);
  const sums = COUNT_COLUMNS.map((name) => `SUM("${name}") AS "${name}"`);
  // The totals come with every row, so that the pages are summed once. An empty list is one row without a page.
  const found = await period.db.query(
    `WITH "sums" AS MATERIALIZED (
       SELECT "hash", ${sums.join(', ')} FROM (${filteredRowsSql(period, filter)}) AS "rows" GROUP BY "hash"
     ), "pages" AS MATERIALIZED (
       SELECT s.*, n."path", n."collidingPath" FROM "sums" s
       LEFT JOIN "PageName" n ON n."siteKey" = ${site.key} AND n."hash" = s."hash" WHERE s."hash" <> ${OTHER_PAGES}
     ), "matches" AS MATERIALIZED (
       SELECT * FROM "pages" WHERE ${search.sql} ${options.unnamed ? 'AND "path" IS NULL' : ''}
     )
     SELECT * FROM (
       SELECT (SELECT COUNT(*) FROM "matches") AS "totalRows",
         (SELECT COUNT(*) FROM "pages" WHERE "path" IS NULL) AS "unnamedPages",
         (SELECT COALESCE(SUM("views"), 0) FROM "sums" WHERE "hash" = ${OTHER_PAGES}) AS "otherPagesViews",
         (SELECT COALESCE(SUM("views"), 0) FROM "sums") AS "viewsWithPage"
     ) AS "totals"
     LEFT JOIN (SELECT * FROM "matches" ORDER BY "views" DESC, "hash" LIMIT ? OFFSET ?) AS "shown" ON 1 = 1
     ORDER BY "views" DESC, "hash"`,
    [...search.params, options.limit, options.offset],
  );
  const rows = found
    .filter(({ hash }) => hash !== null)
    .map((row) => ({ ...listedPage.parse(row), counts: pageCounts.parse(row) as PageCounts }));
  return { rows, ...listTotals.parse(found[0]) };
}

/** The views of all the period's pages together, those beyond the cap included. */
export function sumPageViews(period: Period, filter: Filter | undefined): Promise<number> {
  return selectTotal(period.db, `SELECT SUM("views") FROM (${filteredRowsSql(period, filter)}) AS "rows"`);
}

const allTimeCounts = z.object({ views: z.number(), visitors: z.number() });

/** With the page's baseline. */
export function readAllTimeCounts(
  db: SqlReader,
  siteKey: number,
  hash: number,
): Promise<z.output<typeof allTimeCounts>> {
  const page = 'WHERE "siteKey" = ? AND "hash" = ?';
  return selectOne(
    db,
    allTimeCounts,
    `SELECT COALESCE(SUM("views"), 0) AS "views", COALESCE(SUM("visitorDays"), 0) AS "visitors" FROM (
       SELECT "views", "visitorDays" FROM "PageTotal" ${page} UNION ALL
       SELECT "startViews" + "importedViews", "startVisitors" + "importedVisitors" FROM "${PAGE_BASELINE}" ${page}
     ) AS "totals"`,
    [siteKey, hash, siteKey, hash],
  );
}

const pageNumbers = z.object({ pages: z.number(), knownCollisions: z.number() });

/** The pages ever counted, and the hashes that are known to stand for two. */
export function countPages(db: SqlReader, siteKey: number): Promise<z.output<typeof pageNumbers>> {
  return selectOne(
    db,
    pageNumbers,
    `SELECT (SELECT COUNT(*) FROM "PageTotal" WHERE "siteKey" = ? AND "hash" <> ${OTHER_PAGES}) AS "pages",
       (SELECT COUNT("collidingPath") FROM "PageName" WHERE "siteKey" = ?) AS "knownCollisions"`,
    [siteKey, siteKey],
  );
}
