/**
 * SQLite can alter little in place, so Prisma rebuilds a table: it fills a new one, drops the old and renames. Unguarded,
 * the drop deletes every row that refers to the table, and forgets the highest key that the table ever gave out.
 */
import Sqlite from 'better-sqlite3';
import { reasonOf } from '@/lib/common/errors';
import {
  CREATE_MIGRATIONS_TABLE,
  migrationFailed,
  MIGRATIONS_TABLE,
  missingMigrations,
  type Migration,
} from './migration';
import { copyBeforeUpgrade } from './sqlite-copy';

/** For another process that is copying or migrating the same file. */
const LOCK_WAIT_MS = 60_000;

interface LastKey {
  name: string;
  seq: number;
}

function hasTable(connection: Sqlite.Database, name: string): boolean {
  return Boolean(connection.prepare(`SELECT 1 FROM sqlite_schema WHERE type = 'table' AND name = ?`).get(name));
}

function lastKeys(connection: Sqlite.Database): LastKey[] {
  if (!hasTable(connection, 'sqlite_sequence')) return [];
  return connection.prepare<[], LastKey>('SELECT name, seq FROM sqlite_sequence').all();
}

/** A deleted site's counters are removed later, by its key. A new site must never be given that key. */
function keepLastKeys(connection: Sqlite.Database, earlier: LastKey[]): void {
  const now = new Map(lastKeys(connection).map(({ name, seq }) => [name, seq]));
  for (const { name, seq } of earlier) {
    if (!hasTable(connection, name) || (now.get(name) ?? 0) >= seq) continue;
    connection.prepare('DELETE FROM sqlite_sequence WHERE name = ?').run(name);
    connection.prepare('INSERT INTO sqlite_sequence (name, seq) VALUES (?, ?)').run(name, BigInt(seq));
  }
}

/** Rows that refer to a missing row, counted by table. */
function countOrphans(connection: Sqlite.Database): Map<string, number> {
  const counts = connection.prepare('SELECT "table", COUNT(*) FROM pragma_foreign_key_check GROUP BY "table"');
  return new Map(counts.raw().all() as [string, number][]);
}

function apply(connection: Sqlite.Database, migration: Migration): void {
  const keys = lastKeys(connection);
  // Deleting by hand in the sqlite3 shell leaves such rows, and those must not stop an upgrade.
  const earlierOrphans = countOrphans(connection);
  try {
    connection.exec(migration.sqlite);
  } catch (error) {
    throw migrationFailed(migration, reasonOf(error));
  }
  keepLastKeys(connection, keys);
  for (const [table, count] of countOrphans(connection)) {
    if (count > (earlierOrphans.get(table) ?? 0)) {
      throw migrationFailed(migration, `rows of ${table} would refer to rows that are gone`);
    }
  }
}

/** Foreign keys can be switched only outside a transaction, which also makes a script's own switching harmless. */
function withoutForeignKeys(connection: Sqlite.Database, work: () => void): void {
  connection.pragma('foreign_keys = OFF');
  try {
    connection.transaction(work).immediate();
  } finally {
    connection.pragma('foreign_keys = ON');
  }
}

/** For a scratch database, which keeps no record of its migrations and needs no copy. */
export function applyMigrations(connection: Sqlite.Database, migrations: readonly Migration[]): void {
  withoutForeignKeys(connection, () => migrations.forEach((migration) => apply(connection, migration)));
}

function appliedTo(connection: Sqlite.Database): string[] {
  if (!hasTable(connection, MIGRATIONS_TABLE)) return [];
  return connection.prepare<[], string>(`SELECT "name" FROM "${MIGRATIONS_TABLE}"`).pluck().all();
}

export function migrateSqliteFile(
  file: string,
  migrations: readonly Migration[],
  onCopied: (copy: string) => void,
): void {
  const connection = new Sqlite(file, { timeout: LOCK_WAIT_MS });
  const missing = (): Migration[] => missingMigrations(migrations, appliedTo(connection));
  try {
    if (!missing().length) return;
    connection.pragma('synchronous = FULL');
    withoutForeignKeys(connection, () => {
      // Asked again under the lock, as another process may have been first.
      const pending = missing();
      if (pending.length && appliedTo(connection).length) onCopied(copyBeforeUpgrade(file));
      connection.exec(CREATE_MIGRATIONS_TABLE);
      for (const migration of pending) {
        apply(connection, migration);
        connection.prepare(`INSERT INTO "${MIGRATIONS_TABLE}" ("name") VALUES (?)`).run(migration.name);
      }
    });
  } finally {
    connection.close();
  }
}
