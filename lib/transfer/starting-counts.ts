/** Typed numbers that visible counters start from. They belong to no day. */
import { z } from 'zod';
import { invalid } from '@/lib/common/errors';
import type { Database, SqlReader, SqlTransaction } from '@/lib/db/database';
import { formatHash, hashPage } from '@/lib/protocol/page';
import { namePages } from '@/lib/sites/names/page-names';
import { typedPage } from '@/lib/sites/model/domains';
import type { Site } from '@/lib/sites/model/site';
import { nextRevision } from './import/days-in-force';
import { appliedImports, toRecord } from './import/records';
import { settle } from './import/settle';
import { MAX_COUNT, MAX_TYPED_PAGES } from './limits';

const count = z.number().int().min(0).max(MAX_COUNT);
export const counts = z.object({ views: count, visitors: count });
export type Counts = z.output<typeof counts>;

export const startingCounts = counts.extend({
  rows: z.array(z.object({ hash: z.string(), path: z.string().nullable(), ...counts.shape })),
});
export type StartingCounts = z.output<typeof startingCounts>;

const IS_TYPED = '("startViews" > 0 OR "startVisitors" > 0)';
const SET_TYPED = 'DO UPDATE SET "startViews" = excluded."startViews", "startVisitors" = excluded."startVisitors"';

export async function readStartingCounts(db: SqlReader, { key }: Site): Promise<StartingCounts> {
  const typed = '"startViews" AS "views", "startVisitors" AS "visitors"';
  const [site] = await db.query<Counts>(`SELECT ${typed} FROM "SiteCarried" WHERE "siteKey" = ?`, [key]);
  const pages = await db.query<Counts & { hash: number; path: string | null }>(
    `SELECT c."hash", n."path", ${typed} FROM "PageCarried" c
     LEFT JOIN "PageName" n ON n."siteKey" = c."siteKey" AND n."hash" = c."hash"
     WHERE c."siteKey" = ? AND ${IS_TYPED} ORDER BY "startViews" DESC, c."hash"`,
    [key],
  );
  return { views: 0, visitors: 0, ...site, rows: pages.map((page) => ({ ...page, hash: formatHash(page.hash) })) };
}

/** A footer's total holds the views of its pages, so a table of those that was imported first stops adding to it. */
async function coverPageTotals(sql: SqlTransaction, siteKey: number): Promise<void> {
  await nextRevision(sql, siteKey);
  for (const row of await appliedImports(sql, siteKey)) {
    if (toRecord(row).summary?.kind !== 'page-totals') continue;
    await sql.run('UPDATE "Import" SET "countsForSite" = 0 WHERE "key" = ?', [row.key]);
  }
}

export async function setSiteStart(db: Database, { key }: Site, { views, visitors }: Counts): Promise<void> {
  await db.transaction(async (sql) => {
    const hadViews = await sql.query('SELECT 1 FROM "SiteCarried" WHERE "siteKey" = ? AND "startViews" > 0', [key]);
    if (views && !hadViews.length) await coverPageTotals(sql, key);
    await sql.run(
      `INSERT INTO "SiteCarried" ("siteKey", "startViews", "startVisitors") VALUES (?, ?, ?)
       ON CONFLICT ("siteKey") ${SET_TYPED}`,
      [key, views, visitors],
    );
  });
  await settle(db, key);
}

export async function setPageStart(
  db: Database,
  site: Site,
  address: string,
  { views, visitors }: Counts,
): Promise<void> {
  const page = typedPage(address, site);
  const hash = hashPage(page);
  if (!views && !visitors) return clearPageStart(db, site, hash);
  await db.transaction(async (sql) => {
    const [others] = await sql.query<{ pages: number }>(
      `SELECT COUNT(*) AS "pages" FROM "PageCarried" WHERE "siteKey" = ? AND "hash" <> ? AND ${IS_TYPED}`,
      [site.key, hash],
    );
    if ((others?.pages ?? 0) >= MAX_TYPED_PAGES) {
      throw invalid(`Starting counts can be typed for ${MAX_TYPED_PAGES} pages. Import a table for more.`);
    }
    await sql.run(
      `INSERT INTO "PageCarried" ("siteKey", "hash", "startViews", "startVisitors") VALUES (?, ?, ?, ?)
       ON CONFLICT ("siteKey", "hash") ${SET_TYPED}`,
      [site.key, hash, views, visitors],
    );
  });
  await namePages(db, site.key, [page]);
}

export async function clearPageStart(db: Database, { key }: Site, hash: number): Promise<void> {
  const page = 'WHERE "siteKey" = ? AND "hash" = ?';
  await db.transaction(async (sql) => {
    await sql.run(`UPDATE "PageCarried" SET "startViews" = 0, "startVisitors" = 0 ${page}`, [key, hash]);
    await sql.run(`DELETE FROM "PageCarried" ${page} AND "importedViews" = 0 AND "importedVisitors" = 0`, [key, hash]);
  });
}
