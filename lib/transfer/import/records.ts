import { z } from 'zod';
import { notFound, RequestError } from '@/lib/common/errors';
import { newId } from '@/lib/common/secrets';
import type { Database, SqlReader } from '@/lib/db/database';
import { MAX_IMPORTS_PER_SITE } from '@/lib/transfer/limits';
import { importSummary } from './summary';

/** `undoing` and `discarded` last until the import's rows have been removed. */
export type ImportState = 'reading' | 'preview' | 'applied' | 'undoing' | 'undone' | 'discarded';

export interface ImportRow {
  key: number;
  id: string;
  siteKey: number;
  state: ImportState;
  fileName: string;
  summary: string | null;
  percent: number;
  position: number;
  countsForSite: number;
  hasNamedPages: number;
  createdAt: number;
}

export const importRecord = z.object({
  id: z.string(),
  state: z.enum(['reading', 'preview', 'applied', 'undone']),
  fileName: z.string(),
  createdAt: z.iso.datetime(),
  percent: z.number().describe('How much of the file has been read and stored.'),
  addToSite: z.boolean().describe('Whether its totals without dates also add to the site’s all-time views.'),
  summary: importSummary.nullable().describe('Null while the file is being read.'),
});
export type ImportRecord = z.output<typeof importRecord>;

export function toRecord(row: ImportRow): ImportRecord {
  return {
    id: row.id,
    state: row.state === 'undoing' || row.state === 'discarded' ? 'undone' : row.state,
    fileName: row.fileName,
    createdAt: new Date(row.createdAt).toISOString(),
    percent: row.percent,
    addToSite: row.countsForSite === 1,
    summary: row.summary === null ? null : JSON.parse(row.summary),
  };
}

export async function requireImport(db: SqlReader, siteKey: number, id: string): Promise<ImportRow> {
  const [row] = await db.query<ImportRow>(
    `SELECT * FROM "Import" WHERE "siteKey" = ? AND "id" = ? AND "state" <> 'discarded'`,
    [siteKey, id],
  );
  if (!row) throw notFound('import');
  return row;
}

/** Latest first. */
export async function listImports(db: SqlReader, siteKey: number): Promise<ImportRecord[]> {
  const rows = await db.query<ImportRow>(
    `SELECT * FROM "Import" WHERE "siteKey" = ? AND "state" <> 'discarded' ORDER BY "key" DESC LIMIT ?`,
    [siteKey, 2 * MAX_IMPORTS_PER_SITE],
  );
  return rows.map(toRecord);
}

/** In the order they were applied. */
export function appliedImports(db: SqlReader, siteKey: number): Promise<ImportRow[]> {
  return db.query(`SELECT * FROM "Import" WHERE "siteKey" = ? AND "state" = 'applied' ORDER BY "position"`, [siteKey]);
}

export function createImport(db: Database, siteKey: number, fileName: string, now: number): Promise<ImportRow> {
  return db.transaction(async (sql) => {
    const [kept] = await sql.query<{ count: number }>(
      `SELECT COUNT(*) AS "count" FROM "Import" WHERE "siteKey" = ? AND "state" IN ('reading', 'preview', 'applied')`,
      [siteKey],
    );
    if ((kept?.count ?? 0) >= MAX_IMPORTS_PER_SITE) {
      throw new RequestError(409, 'too_many_imports', `A site keeps ${MAX_IMPORTS_PER_SITE} imports. Undo one first.`);
    }
    const id = newId();
    await sql.run(
      `INSERT INTO "Import" ("id", "siteKey", "state", "fileName", "createdAt", "touchedAt")
       VALUES (?, ?, 'reading', ?, ?, ?)`,
      [id, siteKey, fileName, now, now],
    );
    return requireImport(sql, siteKey, id);
  });
}
