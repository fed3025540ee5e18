/** The records of a site's imports. lib/transfer reads the files, and decides when a record moves on. */
import { z } from 'zod';
import { notFound } from '@/lib/common/errors';
import { newId } from '@/lib/common/secrets';
import { toRow } from '@/lib/db/columns';
import type { Database, SqlReader, SqlTransaction, SqlValue } from '@/lib/db/database';
import { exists, select, selectTotal } from '@/lib/db/select';
import { deleteInSteps } from '@/lib/db/steps';
import { currentTables } from '@/lib/db/tables';
import { insertRow, updateRows } from '@/lib/db/write-rows';

const importRow = z.object({
  key: z.number(),
  id: z.string(),
  siteKey: z.number(),
  /** `undoing` and `discarded` last until the import's rows have been removed. */
  state: z.enum(['reading', 'preview', 'applied', 'undoing', 'undone', 'discarded']),
  fileName: z.string(),
  summary: z.string().nullable(),
  percent: z.number(),
  position: z.number(),
  countsForSite: z.number(),
  isReplaced: z.number(),
  hasNamedPages: z.number(),
  createdAt: z.number(),
  touchedAt: z.number(),
});
export type ImportRow = z.output<typeof importRow>;

function readImports(db: SqlReader, where: string, params: SqlValue[]): Promise<ImportRow[]> {
  return select(db, importRow, `SELECT * FROM "Import" WHERE ${where}`, params);
}

export async function requireImport(db: SqlReader, siteKey: number, id: string): Promise<ImportRow> {
  const [row] = await readImports(db, `"siteKey" = ? AND "id" = ? AND "state" <> 'discarded'`, [siteKey, id]);
  if (!row) throw notFound('import');
  return row;
}

export function readLatestImports(db: SqlReader, siteKey: number, limit: number): Promise<ImportRow[]> {
  return readImports(db, `"siteKey" = ? AND "state" <> 'discarded' ORDER BY "key" DESC LIMIT ?`, [siteKey, limit]);
}

/** In the order they were applied. */
export function appliedImports(db: SqlReader, siteKey: number): Promise<ImportRow[]> {
  return readImports(db, `"siteKey" = ? AND "state" = 'applied' ORDER BY "position"`, [siteKey]);
}

/** Those that are applied or undone, the oldest first. */
export function finishedImports(db: SqlReader, siteKey: number): Promise<ImportRow[]> {
  return readImports(db, `"siteKey" = ? AND "state" IN ('applied', 'undone') ORDER BY "key"`, [siteKey]);
}

/** Of all sites: those whose rows are still to be removed, and those not touched since the time for their state. */
export function leftOverImports(db: SqlReader, readingBefore: number, previewBefore: number): Promise<ImportRow[]> {
  return readImports(
    db,
    `"state" IN ('discarded', 'undoing') OR "state" = 'reading' AND "touchedAt" < ?
     OR "state" = 'preview' AND "touchedAt" < ?`,
    [readingBefore, previewBefore],
  );
}

export function countKeptImports(db: SqlReader, siteKey: number): Promise<number> {
  return selectTotal(
    db,
    `SELECT COUNT(*) FROM "Import" WHERE "siteKey" = ? AND "state" IN ('reading', 'preview', 'applied')`,
    [siteKey],
  );
}

export async function addImport(
  sql: SqlTransaction,
  siteKey: number,
  fileName: string,
  now: number,
): Promise<ImportRow> {
  const id = newId();
  await insertRow(sql, 'Import', { id, siteKey, state: 'reading', fileName, createdAt: now, touchedAt: now });
  return requireImport(sql, siteKey, id);
}

/** With `onlyIn`, an import in any other state is left alone. Resolves to whether it was changed. */
export async function changeImport(
  sql: SqlTransaction,
  key: number,
  changes: Partial<ImportRow>,
  onlyIn?: ImportRow['state'],
): Promise<boolean> {
  return (await updateRows(sql, 'Import', toRow({ key, state: onlyIn }), toRow(changes))) > 0;
}

/** Switches the totals that add to the site's views off for a typed count, or back on. Previews follow too. */
export async function replaceSiteTotals(sql: SqlTransaction, siteKey: number, isReplaced: boolean): Promise<void> {
  await sql.run(
    `UPDATE "Import" SET "countsForSite" = ?, "isReplaced" = ?
     WHERE "siteKey" = ? AND "state" IN ('preview', 'applied') AND "countsForSite" + "isReplaced" > 0`,
    [Number(!isReplaced), Number(isReplaced), siteKey],
  );
}

/** Removes the rows of an import that is not in force, and the record too unless the import was once applied. */
export async function clearImport(db: Database, key: number): Promise<void> {
  for (const { name } of currentTables().filter(({ owner }) => owner === 'importKey')) {
    await deleteInSteps(db, name, '"importKey" = ?', [key]);
  }
  await db.transaction(async (sql) => {
    await sql.run(`DELETE FROM "Import" WHERE "key" = ? AND "state" = 'discarded'`, [key]);
    await changeImport(sql, key, { state: 'undone' }, 'undoing');
  });
}

/** Drops an import, unless it has been applied meanwhile. */
export async function discardImport(db: Database, key: number): Promise<void> {
  const isKept = await db.transaction(async (sql) => {
    await sql.run(`UPDATE "Import" SET "state" = 'discarded' WHERE "key" = ? AND "state" IN ('reading', 'preview')`, [
      key,
    ]);
    return exists(sql, `"Import" WHERE "key" = ? AND "state" <> 'discarded'`, [key]);
  });
  if (!isKept) await clearImport(db, key);
}
