/** Long work is cut into short transactions, as on SQLite every write holds up the intake. */
import type { Database, SqlTransaction, SqlValue } from './database';
import { exists } from './select';
import { columnList } from './sql-text';
import { tableNamed } from './tables';

/** A few milliseconds of SQLite's only writer. */
export const ROWS_PER_STEP = 1_000;
/** Nobody waits for a step, so a slow server is given time. */
const STEP_TIMEOUT_MS = 30_000;

export function writeStep<Result>(db: Database, work: (sql: SqlTransaction) => Promise<Result>): Promise<Result> {
  return db.transaction(work, { timeoutMs: STEP_TIMEOUT_MS, isStep: true });
}

/** Deletes the rows that meet the condition `where`, of which there may be millions. */
export async function deleteInSteps(
  db: Database,
  table: string,
  where: string,
  params: readonly SqlValue[] = [],
): Promise<void> {
  const rows = `"${table}" WHERE ${where}`;
  const key = columnList(tableNamed(table).primaryKey);
  // Locking makes PostgreSQL check the condition again on a row that another writer has just changed.
  const some = `SELECT ${key} FROM ${rows} LIMIT ${ROWS_PER_STEP} ${db.dialect === 'postgresql' ? 'FOR UPDATE' : ''}`;
  // The read comes first, so that finding nothing takes no lock.
  while (await exists(db, rows, params)) {
    await writeStep(db, (sql) => sql.run(`DELETE FROM "${table}" WHERE (${key}) IN (${some})`, params));
  }
}
