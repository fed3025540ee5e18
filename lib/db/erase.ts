import type { Database } from './database';
import { sqliteFileOf } from './snapshot';

/**
 * Both databases leave what a row held before a change in their files. This writes the table anew, and on SQLite the
 * whole file, whose free pages may hold rows that were deleted long ago.
 */
export async function eraseEarlierRows(db: Database, table: string): Promise<void> {
  if (db.dialect === 'postgresql') {
    // Unlike VACUUM, this may run in a transaction.
    return db.transaction((sql) => sql.script(`CLUSTER "${table}" USING "${table}_pkey"`));
  }
  const { default: Sqlite } = await import('better-sqlite3');
  const connection = new Sqlite(await sqliteFileOf(db));
  try {
    connection.exec('VACUUM; PRAGMA wal_checkpoint(TRUNCATE)');
  } finally {
    connection.close();
  }
}
