/**
 * `npm run migration -- 0002_short_name` writes the SQL that takes the earlier migrations to the Prisma schema, for
 * both databases. Naming the latest migration rewrites it, which is right only until it is released.
 */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import pg from 'pg';
import { DIALECTS, MIGRATIONS_FOLDER, readMigrations } from './prisma-schema';
import { diffToSchema } from './schema-diff';
import { startPostgresql } from './services';

const name = process.argv[2] ?? '';
const earlier = readMigrations().filter((migration) => migration.name !== name);
if (!/^\d{4}_\w+$/.test(name) || earlier.some((migration) => migration.name > name)) {
  console.error('Name the migration like 0002_short_name, sorting after every existing one.');
  process.exit(1);
}

const folder = mkdtempSync(join(tmpdir(), 'footfall-migration-'));
const server = await startPostgresql(['-F']);
const scratch = { sqlite: join(folder, 'scratch.db'), postgresql: server.url };
try {
  const sqlite = new Sqlite(scratch.sqlite);
  const client = new pg.Client(scratch.postgresql);
  await client.connect();
  for (const migration of earlier) {
    sqlite.exec(migration.sqlite);
    await client.query(migration.postgresql);
  }
  sqlite.close();
  await client.end();

  const scripts = [];
  for (const dialect of DIALECTS) scripts.push({ dialect, sql: await diffToSchema(dialect, scratch[dialect]) });
  mkdirSync(join(MIGRATIONS_FOLDER, name), { recursive: true });
  for (const { dialect, sql } of scripts) writeFileSync(join(MIGRATIONS_FOLDER, name, `${dialect}.sql`), `${sql}\n`);
  console.log(`Wrote ${MIGRATIONS_FOLDER}/${name}. Read it before you commit it.`);
} finally {
  await server.dispose();
  rmSync(folder, { recursive: true });
}
