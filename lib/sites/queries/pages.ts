import { sum } from '@/lib/common/lists';
import type { SqlReader } from '@/lib/db/database';
import { formatHash, hashPage, parseHash } from '@/lib/protocol/page';
import { FACETS, OTHER_PAGES } from '@/lib/sites/model/facets';
import { pageFacetRowsSql } from '@/lib/sites/store/page-facets';
import { typedPage } from '@/lib/sites/model/domains';
import type { Site } from '@/lib/sites/model/site';
import { importedRows, numberList, planRows, readPeriod, type Period } from './period';
import type { Filter, Scope } from '@/lib/sites/model/scope';
import type { PageList, PageLookup, PageName } from '@/lib/sites/model/shapes';
import { filteredDays } from './traffic';

export const MAX_PAGE_ROWS = 100_000;
export const DEFAULT_PAGE_ROWS = 10_000;

export interface PageListOptions {
  /** Part of a path, or a hash. */
  search?: string;
  unnamed?: boolean;
  offset?: number;
  limit?: number;
}

/** Rows of `hash, views, visitors`, several for each page. */
function pageRowsSql(period: Period, filter: Filter | undefined): string {
  if (filter && filter.kind !== 'page') {
    const rows = pageFacetRowsSql(period, `"facet" = ${FACETS[filter.kind]} AND "code" IN ${numberList(filter.codes)}`);
    return `SELECT "hash", "views", 0 AS "visitors" FROM (${rows}) AS "counts"`;
  }
  const plan = planRows(period);
  const site = `WHERE "siteKey" = ${period.siteKey}`;
  const page = filter ? `AND "hash" = ${filter.hash}` : '';
  return `SELECT "hash", "views", "visitors" FROM "PageMonth" ${site} AND "month" IN ${plan.months} ${page}
    UNION ALL SELECT "hash", "views", "visitors" FROM "PageDay" ${site} AND "day" IN ${plan.days} ${page}
    UNION ALL SELECT "hash", r."views", r."visitors" ${importedRows('ImportPageDay', period.siteKey, plan)} ${page}`;
}

function decoded(text: string): string {
  try {
    return decodeURI(text).normalize();
  } catch {
    return text;
  }
}

/** The condition that a row with `hash`, `path` and `collidingPath` matches what someone typed or pasted. */
export function searchSql(search: string, site: Site): { sql: string; params: (string | number)[] } {
  // PostgreSQL refuses NUL, typed or decoded, and no name holds one.
  const text = search.replace(/\0|%00/g, '').trim();
  if (!text) return { sql: '1 = 1', params: [] };
  const pattern = (part: string): string => `%${part.replace(/[%_!]/g, '!$&')}%`;
  const hash = parseHash(text) ?? hashPage(typedPage(text, site));
  const holds = (column: string): string => `LOWER("${column}") LIKE LOWER(?) ESCAPE '!'`;
  return {
    sql: `("hash" = ? OR ${holds('path')} OR ${holds('path')} OR ${holds('collidingPath')})`,
    params: [hash, pattern(text), pattern(decoded(text)), pattern(decoded(text))],
  };
}

interface ListedRow extends Omit<PageName, 'hash'> {
  /** Null in the one row that stands for an empty list. */
  hash: number | null;
  views: number;
  visitors: number;
  totalRows: number;
  unnamedPages: number;
  otherPagesViews: number;
}

export async function listPages(scope: Scope, options: PageListOptions = {}): Promise<PageList> {
  const { offset = 0, limit = DEFAULT_PAGE_ROWS } = options;
  const { db, site, filter } = scope;
  const period = await readPeriod(scope);
  const search = searchSql(options.search ?? '', site);
  const listed = await db.query<ListedRow>(
    `WITH "sums" AS MATERIALIZED (
       SELECT "hash", SUM("views") AS "views", SUM("visitors") AS "visitors"
       FROM (${pageRowsSql(period, filter)}) AS "rows" GROUP BY "hash"
     ), "pages" AS MATERIALIZED (
       SELECT s.*, n."path", n."collidingPath" FROM "sums" s
       LEFT JOIN "PageName" n ON n."siteKey" = ${site.key} AND n."hash" = s."hash" WHERE s."hash" <> ${OTHER_PAGES}
     ), "matches" AS MATERIALIZED (
       SELECT * FROM "pages" WHERE ${search.sql} ${options.unnamed ? 'AND "path" IS NULL' : ''}
     )
     SELECT * FROM (
       SELECT (SELECT COUNT(*) FROM "matches") AS "totalRows",
         (SELECT COUNT(*) FROM "pages" WHERE "path" IS NULL) AS "unnamedPages",
         (SELECT COALESCE(SUM("views"), 0) FROM "sums" WHERE "hash" = ${OTHER_PAGES}) AS "otherPagesViews"
     ) AS "totals"
     LEFT JOIN (SELECT * FROM "matches" ORDER BY "views" DESC, "hash" LIMIT ? OFFSET ?) AS "shown" ON 1 = 1
     ORDER BY "views" DESC, "hash"`,
    [...search.params, limit, offset],
  );
  const { totalRows = 0, unnamedPages = 0, otherPagesViews = 0 } = listed[0] ?? {};
  const hasVisitors = !filter || filter.kind === 'page';
  return {
    rows: listed.flatMap(({ hash, path, collidingPath, views, visitors }) =>
      hash === null
        ? []
        : { hash: formatHash(hash), path, collidingPath, views, visitorDays: hasVisitors ? visitors : null },
    ),
    totalRows,
    nextOffset: offset + limit < totalRows ? offset + limit : null,
    totalViews: sum(await filteredDays(period, filter), (day) => day.views),
    unnamedPages,
    otherPagesViews,
  };
}

export async function describePage(db: SqlReader, site: Site, hash: number): Promise<PageName> {
  const [name] = await db.query<Omit<PageName, 'hash'>>(
    'SELECT "path", "collidingPath" FROM "PageName" WHERE "siteKey" = ? AND "hash" = ?',
    [site.key, hash],
  );
  return { hash: formatHash(hash), path: null, collidingPath: null, ...name };
}

/** The counts of any address, named or not. Nothing is stored. */
export async function lookUpPage(scope: Scope, address: string): Promise<PageLookup> {
  const { db, site } = scope;
  const page = typedPage(address, site);
  const hash = hashPage(page);
  const [name, days, totals] = await Promise.all([
    describePage(db, site, hash),
    readPeriod(scope).then((period) => filteredDays(period, { kind: 'page', hash })),
    db.query<{ views: number; visitors: number }>(
      `SELECT "views", "visitorDays" AS "visitors" FROM "PageTotal" WHERE "siteKey" = ? AND "hash" = ?
       UNION ALL SELECT "startViews" + "importedViews", "startVisitors" + "importedVisitors" FROM "PageCarried"
       WHERE "siteKey" = ? AND "hash" = ?`,
      [site.key, hash, site.key, hash],
    ),
  ]);
  return {
    ...name,
    page,
    views: sum(days, (day) => day.views),
    visitorDays: sum(days, (day) => day.visitors),
    allTimeViews: sum(totals, (row) => row.views),
    allTimeVisitorDays: sum(totals, (row) => row.visitors),
  };
}
