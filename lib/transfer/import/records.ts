import { z } from 'zod';
import { RequestError } from '@/lib/common/errors';
import type { Database, SqlReader } from '@/lib/db/database';
import { addImport, countKeptImports, readLatestImports, type ImportRow } from '@/lib/sites/store/imports';
import { MAX_IMPORTS_PER_SITE } from '@/lib/transfer/limits';
import { importSummary } from './summary';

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

/** Latest first. */
export async function listImports(db: SqlReader, siteKey: number): Promise<ImportRecord[]> {
  return (await readLatestImports(db, siteKey, 2 * MAX_IMPORTS_PER_SITE)).map(toRecord);
}

export function createImport(db: Database, siteKey: number, fileName: string, now: number): Promise<ImportRow> {
  return db.transaction(async (sql) => {
    if ((await countKeptImports(sql, siteKey)) >= MAX_IMPORTS_PER_SITE) {
      throw new RequestError(409, 'too_many_imports', `A site keeps ${MAX_IMPORTS_PER_SITE} imports. Undo one first.`);
    }
    return addImport(sql, siteKey, fileName, now);
  });
}
