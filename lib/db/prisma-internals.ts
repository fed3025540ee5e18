/**
 * All that Footfall assumes of Prisma beyond its documentation. tests/integration/db/prisma-internals.test.ts checks
 * each assumption. Only scripts call the schema engine, whose packages a server lacks: they are loaded on first use,
 * and kept out of Next's bundles.
 */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import type { SqlDriverAdapter, SqlDriverAdapterFactory } from '@prisma/driver-adapter-utils';
import type { SchemaEngine } from '@prisma/schema-engine-wasm';
import type Sqlite from 'better-sqlite3';
import type pg from 'pg';
import { configureWriter } from './sqlite-writer';

/**
 * Prisma's own BEGIN is deferred, and fails at once if another thread has written since the first read. So the write
 * queue opens the transaction on the adapter's connection, and any that Prisma starts for a nested write joins it.
 */
export class JoiningAdapterFactory extends PrismaBetterSqlite3 {
  connection: Sqlite.Database | undefined;

  override async connect(): Promise<SqlDriverAdapter> {
    const adapter: SqlDriverAdapter & { client?: Sqlite.Database } = await super.connect();
    assert(adapter.client?.pragma, 'Prisma’s SQLite adapter no longer keeps its connection in `client`.');
    this.connection = adapter.client;
    configureWriter(this.connection);
    adapter.startTransaction = async () => ({
      provider: adapter.provider,
      adapterName: adapter.adapterName,
      // Without this, Prisma sends COMMIT or ROLLBACK itself.
      options: { usePhantomQuery: true },
      queryRaw: (query) => adapter.queryRaw(query),
      executeRaw: (query) => adapter.executeRaw(query),
      commit: async () => {},
      rollback: async () => {},
    });
    return adapter;
  }
}

const ENGINE_FILE = 'node_modules/@prisma/schema-engine-wasm/schema_engine_bg.wasm';

interface EngineBindings {
  SchemaEngine: typeof SchemaEngine;
  __wbg_set_wasm?(exports: WebAssembly.Exports): void;
}

let loadedEngine: Promise<typeof SchemaEngine> | undefined;

/** The package imports its .wasm file as a module, which Node 20 cannot do. */
async function loadEngine(): Promise<typeof SchemaEngine> {
  const glue: unknown = await import(/* turbopackIgnore: true */ '@prisma/schema-engine-wasm/schema_engine_bg');
  const bindings = glue as EngineBindings;
  const code = new WebAssembly.Module(readFileSync(/* turbopackIgnore: true */ ENGINE_FILE));
  const { exports } = new WebAssembly.Instance(code, { './schema_engine_bg.js': glue as WebAssembly.ModuleImports });
  const start = exports.__wbindgen_start;
  assert(
    bindings.__wbg_set_wasm && typeof start === 'function',
    'Prisma’s schema engine is no longer started by `__wbg_set_wasm` and `__wbindgen_start`.',
  );
  bindings.__wbg_set_wasm(exports);
  start();
  return bindings.SchemaEngine;
}

/** PostgreSQL's own numbers for these types. */
const CHAR_TYPE = 18;
const TEXT_TYPE = 25;

/** The engine reads catalog columns of the type "char", which Prisma's adapter refuses unless they pass for text. */
export function readingCharAsText(pool: pg.Pool): pg.Pool {
  const query = pool.query.bind(pool) as (...args: unknown[]) => Promise<pg.QueryResult>;
  return Object.assign(pool, {
    async query(...args: unknown[]) {
      const result = await query(...args);
      for (const field of result.fields ?? []) if (field.dataTypeID === CHAR_TYPE) field.dataTypeID = TEXT_TYPE;
      return result;
    },
  });
}

/** The SQL that takes the factory's database, but for `ignoredTable`, to `schema`; empty where they agree. */
export async function diffWithSchemaEngine(
  factory: SqlDriverAdapterFactory,
  schema: string,
  ignoredTable: string,
): Promise<string> {
  const utilities = await import(/* turbopackIgnore: true */ '@prisma/driver-adapter-utils');
  const Engine = await (loadedEngine ??= loadEngine());
  const adapter = await factory.connect();
  const { provider, adapterName } = adapter;
  const connect = async (): Promise<SqlDriverAdapter> => adapter;
  const files = [{ path: 'schema.prisma', content: schema }];
  try {
    const engine = await Engine.new(
      { datamodels: [['schema.prisma', schema]] },
      () => {},
      utilities.bindMigrationAwareSqlAdapterFactory({ provider, adapterName, connect, connectToShadowDb: connect }),
    );
    const { stdout } = await engine.diff({
      from: { tag: 'schemaDatasource', files, configDir: '.' },
      to: { tag: 'schemaDatamodel', files },
      script: true,
      exitCode: false,
      filters: { externalTables: [ignoredTable], externalEnums: [] },
    });
    assert(stdout, 'Prisma’s schema engine no longer gives its script in `stdout`.');
    return stdout.includes('This is an empty migration') ? '' : stdout.trim();
  } finally {
    await adapter.dispose();
  }
}
