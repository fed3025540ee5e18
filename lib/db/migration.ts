import { OperatorError } from '@/lib/common/errors';
import type { Dialect } from './database';

export type Migration = { name: string } & Record<Dialect, string>;

export const MIGRATIONS_TABLE = '_footfall_migrations';
export const CREATE_MIGRATIONS_TABLE = `CREATE TABLE IF NOT EXISTS "${MIGRATIONS_TABLE}" ("name" TEXT NOT NULL PRIMARY KEY)`;

/** The migrations that a database still lacks, given the names of those it has. */
export function missingMigrations(migrations: readonly Migration[], applied: readonly string[]): Migration[] {
  const unknown = applied.find((name) => !migrations.some((migration) => migration.name === name));
  if (unknown) {
    throw new OperatorError(
      `The database was written by a newer Footfall (migration ${unknown}) and was left untouched. Upgrade Footfall.`,
    );
  }
  return migrations.filter(({ name }) => !applied.includes(name));
}

export function migrationFailed({ name }: Migration, reason: string): OperatorError {
  return new OperatorError(`The migration ${name} failed, and the database was left as it was: ${reason}.`);
}
