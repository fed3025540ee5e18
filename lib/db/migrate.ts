import { OperatorError } from '@/lib/common/errors';
import type { Database, Dialect } from './database';
import { migrations as shippedMigrations } from './generated/migrations';

export type Migration = { name: string } & Record<Dialect, string>;

export const MIGRATIONS_TABLE = '_footfall_migrations';

/** Any constant that every instance agrees on: the ASCII of "foot". */
const ADVISORY_LOCK = 0x666f6f74;
const MIGRATION_TIMEOUT_MS = 3_600_000;

/**
 * Applies what is missing, each migration in its own transaction and under a lock, so that instances started together
 * apply it once. Resolves to the names that this call applied.
 */
export async function migrate(db: Database, migrations: readonly Migration[] = shippedMigrations): Promise<string[]> {
  const applied: string[] = [];
  for (let name; (name = await applyNext(db, migrations));) applied.push(name);
  return applied;
}

function applyNext(db: Database, migrations: readonly Migration[]): Promise<string | undefined> {
  return db.transaction(
    async (sql) => {
      // On SQLite the write transaction is the lock.
      if (db.dialect === 'postgresql') await sql.query('SELECT pg_advisory_xact_lock(?)', [ADVISORY_LOCK]);
      await sql.script(`CREATE TABLE IF NOT EXISTS "${MIGRATIONS_TABLE}" ("name" TEXT NOT NULL PRIMARY KEY)`);
      const done = (await sql.query<{ name: string }>(`SELECT "name" FROM "${MIGRATIONS_TABLE}"`)).map(
        (row) => row.name,
      );
      const unknown = done.find((name) => !migrations.some((migration) => migration.name === name));
      if (unknown) {
        throw new OperatorError(
          `The database was written by a newer Footfall (migration ${unknown}) and was left untouched. Upgrade Footfall.`,
        );
      }
      const next = migrations.find((migration) => !done.includes(migration.name));
      if (!next) return undefined;
      await sql.script(next[db.dialect]);
      await sql.run(`INSERT INTO "${MIGRATIONS_TABLE}" ("name") VALUES (?)`, [next.name]);
      return next.name;
    },
    { timeoutMs: MIGRATION_TIMEOUT_MS },
  );
}
