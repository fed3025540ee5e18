import { isStoreError, OperatorError } from '@/lib/common/errors';
import type { Database } from '@/lib/db/database';
import { migrate } from '@/lib/db/migrate';
import { sqliteFile } from './data-dir';
import type { Settings } from './settings';

/** Each driver is loaded only where it is used. */
async function connect(settings: Settings): Promise<Database> {
  if (settings.databaseUrl) return (await import('@/lib/db/postgresql')).openPostgresql(settings.databaseUrl);
  return (await import('@/lib/db/sqlite')).openSqlite(sqliteFile(settings));
}

/** The configured database, migrated. */
export async function openDatabase(settings: Settings): Promise<Database> {
  let db: Database | undefined;
  try {
    db = await connect(settings);
    await migrate(db);
    return db;
  } catch (error) {
    await db?.close();
    if (error instanceof OperatorError) throw error;
    const cause = (isStoreError(error) ? error.cause : error) as NodeJS.ErrnoException;
    const what = settings.databaseUrl ? 'DATABASE_URL: PostgreSQL' : `The SQLite file in ${settings.dataDir}`;
    throw new OperatorError(`${what} could not be opened: ${cause.message.split('\n')[0] || cause.code}.`);
  }
}
