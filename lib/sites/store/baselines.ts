/** A baseline is what visible counters add to the site's own totals: typed starting counts, and the imports in force. */
import type { CounterTable, Database, SqlReader, SqlTransaction } from '@/lib/db/database';
import { selectNumbers, selectTotal } from '@/lib/db/select';
import { updateRows } from '@/lib/db/write-rows';

/** The tables' names are a stored format, as backups and archives hold them. */
export const SITE_BASELINE = 'SiteCarried';
export const PAGE_BASELINE = 'PageCarried';

const REVISIONS: CounterTable = { name: SITE_BASELINE, keys: ['siteKey'], counts: ['revision'] };
const IMPORTED_PAGES: CounterTable = {
  name: PAGE_BASELINE,
  keys: ['siteKey', 'hash'],
  counts: ['importedViews', 'importedVisitors'],
};
const IS_OUTDATED = '"revision" <> "settledRevision"';

/** Keeps a site's imports in one order, until the transaction ends. */
export function lockBaseline(sql: SqlTransaction, siteKey: number): Promise<void> {
  return sql.add(REVISIONS, [[siteKey, 0]]);
}

/** Says that the imported part must be counted again, and takes the lock. */
export async function nextRevision(sql: SqlTransaction, siteKey: number): Promise<number> {
  await sql.add(REVISIONS, [[siteKey, 1]]);
  return selectTotal(sql, `SELECT "revision" FROM "${SITE_BASELINE}" WHERE "siteKey" = ?`, [siteKey]);
}

/** The keys of the sites whose imported part is not up to date. */
export function listOutdatedBaselines(db: SqlReader): Promise<number[]> {
  return selectNumbers(
    db,
    `SELECT "siteKey" FROM "${SITE_BASELINE}" WHERE ${IS_OUTDATED} AND "siteKey" IN (SELECT "key" FROM "Site")`,
  );
}

/** A site at one revision. A later import or undo raises it, and writes for the earlier one then do nothing. */
export type BaselineRevision = { siteKey: number; revision: number };

export async function findOutdatedRevision(db: SqlReader, siteKey: number): Promise<BaselineRevision | undefined> {
  const [revision] = await selectNumbers(
    db,
    `SELECT "revision" FROM "${SITE_BASELINE}" WHERE "siteKey" = ? AND ${IS_OUTDATED}`,
    [siteKey],
  );
  return revision === undefined ? undefined : { siteKey, revision };
}

export function countBaselinePages(db: SqlReader, siteKey: number): Promise<number> {
  return selectTotal(db, `SELECT COUNT(*) FROM "${PAGE_BASELINE}" WHERE "siteKey" = ?`, [siteKey]);
}

export type HashRange = [from: number, to: number];
export type PageTotals = [hash: number, views: number, visitors: number];

/** Replaces the imported part of the pages within `hashes`. Resolves to whether the revision still stood. */
export async function writeImportedPages(
  sql: SqlTransaction,
  at: BaselineRevision,
  hashes: HashRange,
  pages: readonly PageTotals[],
): Promise<boolean> {
  if (!(await updateRows(sql, SITE_BASELINE, at, { revision: at.revision }))) return false;
  const where = 'WHERE "siteKey" = ? AND "hash" BETWEEN ? AND ?';
  const params = [at.siteKey, ...hashes];
  await sql.run(`DELETE FROM "${PAGE_BASELINE}" ${where} AND "startViews" = 0 AND "startVisitors" = 0`, params);
  await sql.run(`UPDATE "${PAGE_BASELINE}" SET "importedViews" = 0, "importedVisitors" = 0 ${where}`, params);
  await sql.add(
    IMPORTED_PAGES,
    pages.map((totals) => [at.siteKey, ...totals]),
  );
  return true;
}

/** Comes last, as it says that the site and its pages are up to date. */
export async function writeImportedSite(
  db: Database,
  at: BaselineRevision,
  importedViews: number,
  importedVisitors: number,
): Promise<void> {
  const changes = { importedViews, importedVisitors, settledRevision: at.revision };
  await db.transaction((sql) => updateRows(sql, SITE_BASELINE, at, changes));
}
