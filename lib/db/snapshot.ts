import type Sqlite from 'better-sqlite3';
import type { Database, Dialect, SqlReader, SqlValue } from './database';

export type Snapshot = SqlReader & { dialect: Dialect };

const SNAPSHOT_TIMEOUT_MS = 6 * 3_600_000;

export function sqliteReader(connection: Sqlite.Database): Snapshot {
  return {
    dialect: 'sqlite',
    query: async <Row>(text: string, params: readonly SqlValue[] = []) => connection.prepare(text).all(params) as Row[],
  };
}

export async function sqliteFileOf(db: SqlReader): Promise<string> {
  const [main] = await db.query<{ file: string }>(`SELECT "file" FROM pragma_database_list WHERE "name" = 'main'`);
  return main?.file ?? '';
}

/** Runs `work` on the database as it is at this moment, however long that takes. Writers are not held up. */
export async function withSnapshot<Result>(
  db: Database,
  work: (snapshot: Snapshot) => Promise<Result>,
): Promise<Result> {
  const { dialect } = db;
  if (dialect === 'postgresql') {
    return db.transaction(
      async (sql) => {
        await sql.script('SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY');
        return work({ dialect, query: sql.query });
      },
      { timeoutMs: SNAPSHOT_TIMEOUT_MS },
    );
  }
  // A connection of its own, as a transaction on the shared one would freeze every other reader's view.
  const { default: Connection } = await import('better-sqlite3');
  const connection = new Connection(await sqliteFileOf(db), { readonly: true });
  try {
    // The first read fixes the view.
    connection.exec('BEGIN; SELECT COUNT(*) FROM sqlite_schema');
    return await work(sqliteReader(connection));
  } finally {
    connection.close();
  }
}
