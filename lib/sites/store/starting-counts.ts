/** The typed part of a baseline. */
import { z } from 'zod';
import type { Database, SqlReader, SqlTransaction } from '@/lib/db/database';
import { select, selectTotal } from '@/lib/db/select';
import { insertRow, updateRows } from '@/lib/db/write-rows';
import type { Site } from '@/lib/sites/model/site';
import { PAGE_BASELINE, SITE_BASELINE } from './baselines';

const typedCounts = z.object({ views: z.number(), visitors: z.number() });
export type TypedCounts = z.output<typeof typedCounts>;
const typedPageRow = typedCounts.extend({ hash: z.number(), path: z.string().nullable() });

const TYPED = '"startViews" AS "views", "startVisitors" AS "visitors"';
const IS_TYPED = '("startViews" > 0 OR "startVisitors" > 0)';
const SET_TYPED = 'DO UPDATE SET "startViews" = excluded."startViews", "startVisitors" = excluded."startVisitors"';

export async function readSiteStart(db: SqlReader, siteKey: number): Promise<TypedCounts> {
  const [counts] = await select(db, typedCounts, `SELECT ${TYPED} FROM "${SITE_BASELINE}" WHERE "siteKey" = ?`, [
    siteKey,
  ]);
  return counts ?? { views: 0, visitors: 0 };
}

export function readPageStarts(db: SqlReader, siteKey: number): Promise<z.output<typeof typedPageRow>[]> {
  return select(
    db,
    typedPageRow,
    `SELECT b."hash", n."path", ${TYPED} FROM "${PAGE_BASELINE}" b
     LEFT JOIN "PageName" n ON n."siteKey" = b."siteKey" AND n."hash" = b."hash"
     WHERE b."siteKey" = ? AND ${IS_TYPED} ORDER BY "startViews" DESC, b."hash"`,
    [siteKey],
  );
}

export function countOtherPageStarts(db: SqlReader, siteKey: number, hash: number): Promise<number> {
  return selectTotal(
    db,
    `SELECT COUNT(*) FROM "${PAGE_BASELINE}" WHERE "siteKey" = ? AND "hash" <> ? AND ${IS_TYPED}`,
    [siteKey, hash],
  );
}

export async function writeSiteStart(
  sql: SqlTransaction,
  siteKey: number,
  { views, visitors }: TypedCounts,
): Promise<void> {
  await insertRow(
    sql,
    SITE_BASELINE,
    { siteKey, startViews: views, startVisitors: visitors },
    `("siteKey") ${SET_TYPED}`,
  );
}

export async function writePageStart(
  sql: SqlTransaction,
  siteKey: number,
  hash: number,
  { views, visitors }: TypedCounts,
): Promise<void> {
  await insertRow(
    sql,
    PAGE_BASELINE,
    { siteKey, hash, startViews: views, startVisitors: visitors },
    `("siteKey", "hash") ${SET_TYPED}`,
  );
}

export async function clearPageStart(db: Database, { key: siteKey }: Site, hash: number): Promise<void> {
  await db.transaction(async (sql) => {
    await updateRows(sql, PAGE_BASELINE, { siteKey, hash }, { startViews: 0, startVisitors: 0 });
    await sql.run(
      `DELETE FROM "${PAGE_BASELINE}" WHERE "siteKey" = ? AND "hash" = ? AND "importedViews" = 0 AND "importedVisitors" = 0`,
      [siteKey, hash],
    );
  });
}
