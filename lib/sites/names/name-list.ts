import { z } from 'zod';
import type { SqlReader } from '@/lib/db/database';
import { formatHash } from '@/lib/protocol/page';
import { OTHER_PAGES } from '@/lib/sites/model/facets';
import { searchSql, type PageListOptions } from '@/lib/sites/queries/pages';
import { pageName } from '@/lib/sites/model/shapes';
import type { Site } from '@/lib/sites/model/site';

const nameSummary = z.object({
  pages: z.int().describe('Pages with views or a name'),
  unnamedPages: z.int(),
  collidingPages: z.int(),
});
export type NameSummary = z.infer<typeof nameSummary>;

export const nameList = nameSummary.extend({
  rows: z.array(pageName.extend({ views: z.int().describe('All time, starting counts and imports included') })),
  totalRows: z.int(),
  nextOffset: z.int().nullable(),
});
export type NameList = z.infer<typeof nameList>;

export interface NameListOptions extends PageListOptions {
  colliding?: boolean;
  offset: number;
  limit: number;
}

function allPages({ key }: Site): string {
  return `(SELECT "hash", SUM("views") AS "views", MAX("path") AS "path", MAX("collidingPath") AS "collidingPath" FROM (
      SELECT "hash", 0 AS "views", "path", "collidingPath" FROM "PageName" WHERE "siteKey" = ${key}
      UNION ALL SELECT "hash", "views", NULL, NULL FROM "PageTotal" WHERE "siteKey" = ${key} AND "hash" <> ${OTHER_PAGES}
      UNION ALL SELECT "hash", "startViews" + "importedViews", NULL, NULL FROM "PageCarried"
      WHERE "siteKey" = ${key} AND "startViews" + "importedViews" > 0
    ) AS "rows" GROUP BY "hash") AS "pages"`;
}

export async function summariseNames(db: SqlReader, site: Site): Promise<NameSummary> {
  const [summary] = await db.query<NameSummary>(
    `SELECT COUNT(*) AS "pages", COUNT(*) - COUNT("path") AS "unnamedPages", COUNT("collidingPath") AS "collidingPages"
     FROM ${allPages(site)}`,
  );
  return summary as NameSummary;
}

/** Every page the site knows of, the most viewed first. */
export async function listNames(db: SqlReader, site: Site, options: NameListOptions): Promise<NameList> {
  const { offset, limit } = options;
  const search = searchSql(options.search ?? '', site);
  const matching = `FROM ${allPages(site)} WHERE ${search.sql} ${options.unnamed ? 'AND "path" IS NULL' : ''}
    ${options.colliding ? 'AND "collidingPath" IS NOT NULL' : ''}`;
  const [summary, rows, [total]] = await Promise.all([
    summariseNames(db, site),
    db.query<Omit<NameList['rows'][number], 'hash'> & { hash: number }>(
      `SELECT * ${matching} ORDER BY "views" DESC, "path", "hash" LIMIT ? OFFSET ?`,
      [...search.params, limit, offset],
    ),
    db.query<{ rows: number }>(`SELECT COUNT(*) AS "rows" ${matching}`, search.params),
  ]);
  const totalRows = total?.rows ?? 0;
  return {
    ...summary,
    rows: rows.map((row) => ({ ...row, hash: formatHash(row.hash) })),
    totalRows,
    nextOffset: offset + limit < totalRows ? offset + limit : null,
  };
}
