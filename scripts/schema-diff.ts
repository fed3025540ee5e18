import { readFileSync } from 'node:fs';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import type * as Engine from '@prisma/schema-engine-wasm';
import * as bindings from '@prisma/schema-engine-wasm/schema_engine_bg';
import pg from 'pg';
import type { Dialect } from '@/lib/db/database';
import { schemaFor } from './prisma-schema';

let isLoaded = false;

/** The package imports its .wasm file as a module, which Node 20 cannot do. */
function loadEngine(): typeof Engine.SchemaEngine {
  if (!isLoaded) {
    const code = readFileSync('node_modules/@prisma/schema-engine-wasm/schema_engine_bg.wasm');
    const imports = { './schema_engine_bg.js': bindings } as unknown as WebAssembly.Imports;
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(code), imports);
    (bindings as unknown as { __wbg_set_wasm(wasm: unknown): void }).__wbg_set_wasm(exports);
    (exports.__wbindgen_start as () => void)();
    isLoaded = true;
  }
  return (bindings as unknown as typeof Engine).SchemaEngine;
}

/** The engine reads catalog columns of the type "char", which Prisma's adapter refuses unless they pass for text. */
function catalogPool(url: string): pg.Pool {
  const pool = new pg.Pool({ connectionString: url });
  const query = pool.query.bind(pool) as (...args: unknown[]) => Promise<pg.QueryResult>;
  return Object.assign(pool, {
    async query(...args: unknown[]) {
      const result = await query(...args);
      for (const field of result.fields ?? []) {
        if (field.dataTypeID === pg.types.builtins.CHAR) field.dataTypeID = pg.types.builtins.TEXT;
      }
      return result;
    },
  });
}

/** Rows stored in their key's own tree take about half the space on SQLite. Prisma has no way to ask for that. */
function withoutRowIds(script: string): string {
  return script.replace(/(\n\s*PRIMARY KEY \([^)]+\)\n\));/g, '$1 WITHOUT ROWID;');
}

/**
 * The SQL that takes a scratch database (a SQLite file or a PostgreSQL URL) to the Prisma schema; empty where they
 * agree. Never point this at a database that matters.
 */
export async function diffToSchema(dialect: Dialect, scratch: string, content = schemaFor(dialect)): Promise<string> {
  const factory =
    dialect === 'sqlite'
      ? new PrismaBetterSqlite3({ url: scratch })
      : new PrismaPg(catalogPool(scratch), { disposeExternalPool: true });
  const adapter = await factory.connect();
  const { provider, adapterName } = adapter;
  const connect = async (): Promise<typeof adapter> => adapter;
  const files = [{ path: 'schema.prisma', content }];
  try {
    const engine = await loadEngine().new(
      { datamodels: [['schema.prisma', content]] },
      () => {},
      bindMigrationAwareSqlAdapterFactory({ provider, adapterName, connect, connectToShadowDb: connect }),
    );
    const { stdout } = await engine.diff({
      from: { tag: 'schemaDatasource', files, configDir: '.' },
      to: { tag: 'schemaDatamodel', files },
      script: true,
      exitCode: false,
      filters: {
        externalTables: [dialect === 'sqlite' ? '_footfall_migrations' : 'public._footfall_migrations'],
        externalEnums: [],
      },
    });
    const script = stdout?.includes('This is an empty migration') ? '' : (stdout ?? '').trim();
    return dialect === 'sqlite' ? withoutRowIds(script) : script;
  } finally {
    await adapter.dispose();
  }
}
