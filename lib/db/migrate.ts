import { z } from 'zod';
import { reasonOf } from '@/lib/common/errors';
import type { Database } from './database';
import { migrations as shippedMigrations } from './generated/migrations';
import {
  CREATE_MIGRATIONS_TABLE,
  migrationFailed,
  MIGRATIONS_TABLE,
  missingMigrations,
  type Migration,
} from './migration';
import { selectValues } from './select';
import { sqliteFileOf } from './snapshot';

/** Any constant that every instance agrees on: the ASCII of "foot". */
const ADVISORY_LOCK = 0x666f6f74;
const MIGRATION_TIMEOUT_MS = 3_600_000;

/**
 * Applies all that is missing in one transaction, so that after a failure the earlier version still opens the database,
 * and under a lock, so that instances started together apply it once. `onCopied` is told where SQLite's file was kept.
 */
export async function migrate(
  db: Database,
  migrations: readonly Migration[] = shippedMigrations,
  onCopied: (copy: string) => void = () => {},
): Promise<void> {
  if (db.dialect === 'postgresql') return migratePostgresql(db, migrations);
  const { migrateSqliteFile } = await import('./sqlite-migrate');
  migrateSqliteFile(await sqliteFileOf(db), migrations, onCopied);
}

function migratePostgresql(db: Database, migrations: readonly Migration[]): Promise<void> {
  return db.transaction(
    async (sql) => {
      await sql.query('SELECT pg_advisory_xact_lock(?)', [ADVISORY_LOCK]);
      await sql.script(CREATE_MIGRATIONS_TABLE);
      const applied = await selectValues(sql, z.string(), `SELECT "name" FROM "${MIGRATIONS_TABLE}"`);
      for (const migration of missingMigrations(migrations, applied)) {
        await sql
          .script(migration.postgresql)
          .catch((error: unknown) => Promise.reject(migrationFailed(migration, reasonOf(error))));
        await sql.run(`INSERT INTO "${MIGRATIONS_TABLE}" ("name") VALUES (?)`, [migration.name]);
      }
    },
    { timeoutMs: MIGRATION_TIMEOUT_MS },
  );
}
