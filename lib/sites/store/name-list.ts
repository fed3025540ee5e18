import { z } from 'zod';
import type { SqlReader } from '@/lib/db/database';
import { select, selectOne, selectTotal } from '@/lib/db/select';
import { formatHash } from '@/lib/protocol/page';
import { OTHER_PAGES } from '@/lib/sites/model/counters';
import { nameSummary, pageName, type NameSummary } from '@/lib/sites/model/shapes';
import type { Site } from '@/lib/sites/model/site';
import { titleFields, type TitledNameList } from '@/lib/sites/model/titles';
import { PAGE_BASELINE } from './baselines';
import type { PageListOptions } from './pages';
import { searchSql } from './search';

export interface NameListOptions extends PageListOptions {
  colliding?: boolean;
  untitled?: boolean;
}

function allPages({ key }: Site): string {
  return `(SELECT "hash", SUM("views") AS "views", MAX("path") AS "path", MAX("collidingPath") AS "collidingPath" FROM (
      SELECT "hash", 0 AS "views", "path", "collidingPath" FROM "PageName" WHERE "siteKey" = ${key}
      UNION ALL SELECT "hash", "views", NULL, NULL FROM "PageTotal" WHERE "siteKey" = ${key} AND "hash" <> ${OTHER_PAGES}
      UNION ALL SELECT "hash", "startViews" + "importedViews", NULL, NULL FROM "${PAGE_BASELINE}"
      WHERE "siteKey" = ${key} AND "startViews" + "importedViews" > 0
    ) AS "rows" GROUP BY "hash") AS "pages"`;
}

export function summariseNames(db: SqlReader, site: Site): Promise<NameSummary> {
  return selectOne(
    db,
    nameSummary,
    `SELECT COUNT(*) AS "pages", COUNT(*) - COUNT("path") AS "unnamedPages", COUNT("collidingPath") AS "collidingPages"
     FROM ${allPages(site)}`,
  );
}

const namedPage = pageName.extend({ hash: z.number(), views: z.number(), ...titleFields });

/** Every page the site knows of, the most viewed first. */
export async function listNames(db: SqlReader, site: Site, options: NameListOptions): Promise<TitledNameList> {
  const { offset, limit } = options;
  const search = searchSql(options.search ?? '', site);
  const isUntitled = `"path" IS NOT NULL
    AND NOT EXISTS (SELECT 1 FROM "PageTitle" t WHERE t."siteKey" = ${site.key} AND t."hash" = "pages"."hash")`;
  const matching = `FROM ${allPages(site)} WHERE ${search.sql} ${options.unnamed ? 'AND "path" IS NULL' : ''}
    ${options.colliding ? 'AND "collidingPath" IS NOT NULL' : ''} ${options.untitled ? `AND ${isUntitled}` : ''}`;
  const order = 'ORDER BY "views" DESC, "path", "hash"';
  const listed = `SELECT * FROM (
      SELECT p.*, t."title", t."origin" AS "titleOrigin", f."problem" AS "titleProblem"
      FROM (SELECT * ${matching} ${order} LIMIT ? OFFSET ?) AS p
      LEFT JOIN "PageTitle" t ON t."siteKey" = ${site.key} AND t."hash" = p."hash"
      LEFT JOIN "TitleFetch" f ON f."siteKey" = ${site.key} AND f."hash" = p."hash"
    ) AS "listed" ${order}`;
  const [summary, rows, totalRows] = await Promise.all([
    summariseNames(db, site),
    select(db, namedPage, listed, [...search.params, limit, offset]),
    selectTotal(db, `SELECT COUNT(*) ${matching}`, search.params),
  ]);
  return {
    ...summary,
    rows: rows.map((row) => ({ ...row, hash: formatHash(row.hash) })),
    totalRows,
    nextOffset: offset + limit < totalRows ? offset + limit : null,
  };
}
