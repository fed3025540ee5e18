/** Long work is cut into short transactions, as on SQLite every write holds up the intake. */
import type { Database, SqlRow, SqlTransaction, SqlValue, TransactionOptions } from './database';
import { exists } from './select';
import { columnList } from './sql-text';
import { tableNamed } from './tables';

/** A few milliseconds of SQLite's only writer. */
export const ROWS_PER_STEP = 1_000;
/** Nobody waits for a step, so a slow server is given time. */
export const STEP: TransactionOptions = { timeoutMs: 30_000, isStep: true };

export function writeStep<Result>(db: Database, work: (sql: SqlTransaction) => Promise<Result>): Promise<Result> {
  return db.transaction(work, STEP);
}

/** A condition that no index serves reads the rows that stay again for each page of keys, so pages are long. */
const KEYS_PER_PAGE = 20_000;
/** Scattered rows cost a page of the file each, and neighbours next to nothing, so a step goes by time. */
const DELETING_MS_PER_STEP = 0.4;

/** Row by row: given a list of keys, SQLite seeks their first column only and reads all the rows that share it. */
async function deleteOnSqlite(db: Database, rows: string, key: string[], params: readonly SqlValue[]): Promise<void> {
  const statement = `DELETE FROM ${rows} AND ${key.map((column) => `"${column}" = ?`).join(' AND ')}`;
  const keys = await db.query(`SELECT ${columnList(key)} FROM ${rows} LIMIT ${KEYS_PER_PAGE}`, params);
  while (keys.length) {
    await writeStep(db, async (sql) => {
      const until = performance.now() + DELETING_MS_PER_STEP;
      for (let count = 0; count < ROWS_PER_STEP && keys.length; count++) {
        await sql.run(statement, [...params, ...Object.values(keys.pop() as SqlRow)]);
        if (performance.now() > until) break;
      }
    });
  }
}

async function deleteOnPostgresql(
  db: Database,
  table: string,
  rows: string,
  params: readonly SqlValue[],
): Promise<void> {
  // Locking makes PostgreSQL check the condition again on a row that another writer has just changed.
  const some = `SELECT ctid FROM ${rows} LIMIT ${ROWS_PER_STEP} FOR UPDATE`;
  await writeStep(db, (sql) => sql.run(`DELETE FROM "${table}" WHERE ctid = ANY (ARRAY(${some}))`, params));
}

/** Deletes the rows that meet the condition `where`, of which there may be millions. */
export async function deleteInSteps(
  db: Database,
  table: string,
  where: string,
  params: readonly SqlValue[] = [],
): Promise<void> {
  const rows = `"${table}" WHERE (${where})`;
  // The read comes first, so that finding nothing takes no lock.
  while (await exists(db, rows, params)) {
    if (db.dialect === 'sqlite') await deleteOnSqlite(db, rows, tableNamed(table).primaryKey, params);
    else await deleteOnPostgresql(db, table, rows, params);
  }
}
