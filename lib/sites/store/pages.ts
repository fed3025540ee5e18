import { z } from 'zod';
import type { SqlReader } from '@/lib/db/database';
import { selectOne, selectTotal } from '@/lib/db/select';
import { numberList } from '@/lib/db/sql-text';
import { COUNTERS, FACETS, HASH_END, OTHER_PAGES } from '@/lib/sites/model/counters';
import { isPagesFilter, type Filter, type PagesFilter } from '@/lib/sites/model/scope';
import type { Site } from '@/lib/sites/model/site';
import { PAGE_BASELINE } from './baselines';
import { pageFacetRowsSql } from './page-facets';
import { pagesCondition, sumByPageSql } from './page-sets';
import { pageRowsSql, type Period } from './period';
import { readNames } from './names';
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
  unnamedPagesViews: z.number(),
  otherPagesViews: z.number(),
  viewsWithPage: z.number(),
});
const listedPage = z.object({ hash: z.number(), path: z.string().nullable(), collidingPath: z.string().nullable() });
const pageCounts = z.object(Object.fromEntries(COUNT_COLUMNS.map((name) => [name, z.number()])));

export interface StoredPageList extends z.output<typeof listTotals> {
  rows: (z.output<typeof listedPage> & { counts: PageCounts })[];
}

/** A merged page is also found by its other addresses. */
function matchSql(search: string, site: Site): ReturnType<typeof searchSql> {
  const { sql, params } = searchSql(search, site);
  if (!params.length) return { sql, params };
  const merged = `SELECT m."hash", m."intoHash", n."path", n."collidingPath" FROM "PageMerge" m
    LEFT JOIN "PageName" n ON n."siteKey" = m."siteKey" AND n."hash" = m."hash" WHERE m."siteKey" = ${site.key}`;
  return {
    sql: `(${sql} OR "hash" IN (SELECT "intoHash" FROM (${merged}) AS "merged" WHERE ${sql}))`,
    params: [...params, ...params],
  };
}

/**
 * The most viewed pages, each with every count that is declared by day and page. `within` narrows the rows as a search
 * does, and leaves the totals alone.
 */
export async function readPageList(
  period: Period,
  site: Site,
  filter: Filter | undefined,
  options: Partial<PageListOptions> & { within?: PagesFilter },
): Promise<StoredPageList> {
  const { offset = 0, limit = HASH_END } = options;
  const search = matchSql(options.search ?? '', site);
  // The totals come with every row, so that the pages are summed once. An empty list is one row without a page.
  const found = await period.db.query(
    `WITH "sums" AS MATERIALIZED (
       ${sumByPageSql(site.key, filteredRowsSql(period, filter), COUNT_COLUMNS)}
     ), "pages" AS MATERIALIZED (
       SELECT s.*, n."path", n."collidingPath" FROM "sums" s
       LEFT JOIN "PageName" n ON n."siteKey" = ${site.key} AND n."hash" = s."hash" WHERE s."hash" <> ${OTHER_PAGES}
     ), "matches" AS MATERIALIZED (
       SELECT * FROM "pages" WHERE ${search.sql} AND ${pagesCondition(options.within)} ${options.unnamed ? 'AND "path" IS NULL' : ''}
     )
     SELECT * FROM (
       SELECT (SELECT COUNT(*) FROM "matches") AS "totalRows",
         (SELECT COUNT(*) FROM "pages" WHERE "path" IS NULL) AS "unnamedPages",
         (SELECT COALESCE(SUM("views"), 0) FROM "pages" WHERE "path" IS NULL) AS "unnamedPagesViews",
         (SELECT COALESCE(SUM("views"), 0) FROM "sums" WHERE "hash" = ${OTHER_PAGES}) AS "otherPagesViews",
         (SELECT COALESCE(SUM("views"), 0) FROM "sums") AS "viewsWithPage"
     ) AS "totals"
     LEFT JOIN (SELECT * FROM "matches" ORDER BY "views" DESC, "hash" LIMIT ? OFFSET ?) AS "shown" ON 1 = 1
     ORDER BY "views" DESC, "hash"`,
    [...search.params, limit, offset],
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

/** Of these addresses together, with their baselines. */
export function readAllTimeCounts(
  db: SqlReader,
  siteKey: number,
  hashes: readonly number[],
): Promise<z.output<typeof allTimeCounts>> {
  const page = `WHERE "siteKey" = ${siteKey} AND "hash" IN ${numberList(hashes)}`;
  return selectOne(
    db,
    allTimeCounts,
    `SELECT COALESCE(SUM("views"), 0) AS "views", COALESCE(SUM("visitorDays"), 0) AS "visitors" FROM (
       SELECT "views", "visitorDays" FROM "PageTotal" ${page} UNION ALL
       SELECT "startViews" + "importedViews", "startVisitors" + "importedVisitors" FROM "${PAGE_BASELINE}" ${page}
     ) AS "totals"`,
  );
}

/** False for a page that was never counted, imported or named, and for one whose data was deleted. */
export async function isAnyPageKnown(db: SqlReader, siteKey: number, hashes: readonly number[]): Promise<boolean> {
  const [names, { views, visitors }] = await Promise.all([
    readNames(db, siteKey, hashes),
    readAllTimeCounts(db, siteKey, hashes),
  ]);
  return names.length > 0 || views + visitors > 0;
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
