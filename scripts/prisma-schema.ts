import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Dialect } from '@/lib/db/database';
import type { Migration } from '@/lib/db/migration';

export const DIALECTS: readonly Dialect[] = ['sqlite', 'postgresql'];
export const MIGRATIONS_FOLDER = 'prisma/migrations';
const SCHEMA_FOLDER = 'prisma/schema';

/** The files of prisma/schema as one schema for the given database. */
export function schemaFor(dialect: Dialect): string {
  return readdirSync(SCHEMA_FOLDER)
    .sort()
    .map((file) => readFileSync(join(SCHEMA_FOLDER, file), 'utf8'))
    .join('\n')
    .replace('provider = "sqlite"', `provider = "${dialect}"`)
    .replace('generated/sqlite', `generated/${dialect}`);
}

export function readMigrations(): Migration[] {
  const read = (name: string, dialect: Dialect): string =>
    readFileSync(join(MIGRATIONS_FOLDER, name, `${dialect}.sql`), 'utf8');
  return readdirSync(MIGRATIONS_FOLDER)
    .sort()
    .map((name) => ({ name, sqlite: read(name, 'sqlite'), postgresql: read(name, 'postgresql') }));
}
