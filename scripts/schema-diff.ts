import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import type { Dialect } from '@/lib/db/database';
import { diffWithSchemaEngine, readingCharAsText } from '@/lib/db/prisma-internals';
import { schemaFor } from './prisma-schema';

/** Rows stored in their key's own tree take about half the space on SQLite. Prisma has no way to ask for that. */
function withoutRowIds(script: string): string {
  return script.replace(/(\n\s*PRIMARY KEY \([^)]+\)\n\));/g, '$1 WITHOUT ROWID;');
}

/**
 * The SQL that takes a scratch database (a SQLite file or a PostgreSQL URL) to the Prisma schema; empty where they
 * agree. Never point this at a database that matters.
 */
export async function diffToSchema(dialect: Dialect, scratch: string, content = schemaFor(dialect)): Promise<string> {
  if (dialect === 'sqlite') {
    const factory = new PrismaBetterSqlite3({ url: scratch });
    return withoutRowIds(await diffWithSchemaEngine(factory, content, '_footfall_migrations'));
  }
  const pool = readingCharAsText(new pg.Pool({ connectionString: scratch }));
  const factory = new PrismaPg(pool, { disposeExternalPool: true });
  return diffWithSchemaEngine(factory, content, 'public._footfall_migrations');
}
