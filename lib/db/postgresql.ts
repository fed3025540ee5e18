import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { StoreError } from '@/lib/common/errors';
import { addCountsSql } from './counter-sql';
import type { CounterRow, Database, Models, SqlTransaction, SqlValue } from './database';
import { PrismaClient } from './generated/postgresql/client';
import { rethrowPrismaError } from './prisma-errors';

const CONNECT_TIMEOUT_MS = 1_500;
const TRANSACTION_TIMEOUT_MS = 2_500;
const QUERY_TIMEOUT_MS = 30_000;

const numbersAsNumbers = new pg.TypeOverrides();
numbersAsNumbers.setTypeParser(pg.types.builtins.INT8, Number);
numbersAsNumbers.setTypeParser(pg.types.builtins.NUMERIC, Number);

function numbered(text: string): string {
  let position = 0;
  return text.replaceAll('?', () => `$${++position}`);
}

function nothingWritten(error: unknown): never {
  throw new StoreError('database', 'nothing-written', error);
}

/** Instances that lock rows in one order cannot deadlock. */
function inKeyOrder(rows: readonly CounterRow[], keyCount: number): CounterRow[] {
  return rows.toSorted((a, b) => {
    for (let column = 0; column < keyCount; column++) {
      if (a[column] !== b[column]) return (a[column] as number) < (b[column] as number) ? -1 : 1;
    }
    return 0;
  });
}

function sqlOn(connection: pg.Pool | pg.PoolClient): SqlTransaction {
  const send = (text: string, params: readonly SqlValue[] = []): Promise<pg.QueryResult> =>
    connection.query({ text: numbered(text), values: [...params], types: numbersAsNumbers }).catch(nothingWritten);

  return {
    query: async (text, params) => (await send(text, params)).rows,
    run: async (text, params) => (await send(text, params)).rowCount ?? 0,
    script: async (text) => void (await connection.query(text).catch(nothingWritten)),
    async add(table, rows) {
      const [first] = rows;
      if (!first) return;
      const sorted = inKeyOrder(rows, table.keys.length);
      const arrays = first.map((value, column) => `$${column + 1}::${typeof value === 'string' ? 'text' : 'bigint'}[]`);
      const text = addCountsSql(table, `SELECT * FROM unnest(${arrays.join(', ')})`);
      const values = first.map((_, column) => sorted.map((row) => row[column]));
      await connection.query(text, values).catch(nothingWritten);
    },
  };
}

async function transact<Result>(
  pool: pg.Pool,
  work: (sql: SqlTransaction) => Promise<Result>,
  timeoutMs: number,
): Promise<Result> {
  const client = await pool.connect().catch(nothingWritten);
  // Closing the connection fails the statement under way, and the server rolls back.
  const timer = setTimeout(() => (client as pg.PoolClient & pg.Client).connection.stream.destroy(), timeoutMs);
  let isBroken = false;
  try {
    await client.query('BEGIN').catch(nothingWritten);
    const result = await work(sqlOn(client));
    await client.query('COMMIT').catch((error: unknown) => {
      throw new StoreError('database', 'unknown', error);
    });
    return result;
  } catch (error) {
    await client.query('ROLLBACK').catch(() => (isBroken = true));
    throw error;
  } finally {
    clearTimeout(timer);
    client.release(isBroken);
  }
}

export function openPostgresql(url: string): Database {
  const pool = new pg.Pool({
    connectionString: url,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    query_timeout: QUERY_TIMEOUT_MS,
    keepAlive: true,
  });
  // A lost connection also fails its query, or is replaced if idle. Unheard, these events would end the process.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));

  let client: PrismaClient | undefined;
  const openPrisma = (): PrismaClient =>
    (client ??= new PrismaClient({ adapter: new PrismaPg(pool) }).$extends({
      query: { $allOperations: ({ args, query }) => query(args).catch(rethrowPrismaError) },
    }) as unknown as PrismaClient);

  return {
    dialect: 'postgresql',
    get prisma() {
      return openPrisma() as unknown as Models;
    },
    query: sqlOn(pool).query,
    async write(work) {
      let workError: unknown;
      const inside = (models: unknown): ReturnType<typeof work> =>
        work(models as Models).catch((error: unknown) => Promise.reject((workError = error)));
      return openPrisma()
        .$transaction(inside, { timeout: QUERY_TIMEOUT_MS })
        .catch((error: unknown) => (error === workError ? Promise.reject(error) : rethrowPrismaError(error)));
    },
    transaction: (work, options) => transact(pool, work, options?.timeoutMs ?? TRANSACTION_TIMEOUT_MS),
    async close() {
      await client?.$disconnect();
      await pool.end();
    },
  };
}
