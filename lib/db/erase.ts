import type { Database } from './database';
import { sqliteFileOf } from './snapshot';

const REWRITE_TIMEOUT_MS = 600_000;

/**
 * Both databases leave what a row held before a change in their files. This writes the tables anew, and on SQLite the
 * whole file, whose free pages may hold rows that were deleted long ago.
 */
export async function eraseEarlierRows(db: Database, tables: readonly string[]): Promise<void> {
  if (db.dialect === 'postgresql') {
    for (const table of tables) {
      // Unlike VACUUM, CLUSTER may run in a transaction. ANALYZE replaces the values that the planner keeps as samples.
      await db.transaction((sql) => sql.script(`CLUSTER "${table}" USING "${table}_pkey"; ANALYZE "${table}"`), {
        timeoutMs: REWRITE_TIMEOUT_MS,
      });
    }
    return;
  }
  const { default: Sqlite } = await import('better-sqlite3');
  const connection = new Sqlite(await sqliteFileOf(db));
  try {
    connection.exec('VACUUM');
    const isBusy = connection.pragma('wal_checkpoint(TRUNCATE)', { simple: true });
    if (isBusy) throw new Error('another program is reading the database, so its log could not be emptied');
  } finally {
    connection.close();
  }
}
