import { PrismaPg } from '@prisma/adapter-pg';
import pg from 'pg';
import { StoreError } from '@/lib/common/errors';
import type { Database, Models, SqlTransaction } from './database';
import { PrismaClient } from './generated/postgresql/client';
import { nothingWritten, sqlOn } from './postgresql-sql';
import { cutConnection, watchForHangs } from './postgresql-watchdog';
import { rethrowPrismaError } from './prisma-errors';

const CONNECT_TIMEOUT_MS = 2_000;
const TRANSACTION_TIMEOUT_MS = 2_500;
const QUERY_TIMEOUT_MS = 30_000;

/**
 * The server keeps the time as well. It does not notice a closed connection while waiting for a lock, nor an instance
 * that has frozen or lost its network while holding one.
 */
function begin(timeoutMs: number): string {
  return `BEGIN; SET LOCAL statement_timeout = ${timeoutMs}; SET LOCAL idle_in_transaction_session_timeout = ${timeoutMs}`;
}

async function transact<Result>(
  pool: pg.Pool,
  work: (sql: SqlTransaction) => Promise<Result>,
  timeoutMs: number,
): Promise<Result> {
  const deadline = performance.now() + timeoutMs;
  const client = await pool.connect().catch(nothingWritten);
  const timer = setTimeout(() => cutConnection(client), Math.max(1, deadline - performance.now()));
  let isBroken = false;
  try {
    await client.query(begin(timeoutMs)).catch(nothingWritten);
    const result = await work(sqlOn(client, timeoutMs));
    const { command } = await client.query('COMMIT').catch((error: unknown) => {
      throw new StoreError('database', 'unknown', error);
    });
    // That is the answer to COMMIT where the work has caught a statement's error and gone on.
    if (command === 'ROLLBACK') nothingWritten(new Error('A statement of the transaction had failed.'));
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
    // Statements that are sent together then cost one round trip.
    pipeline: true,
  });
  // A lost connection also fails its query, or is replaced if idle. Unheard, these events would end the process.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));
  const stopWatching = watchForHangs(pool, url);
  const { query, lookUp } = sqlOn(pool, QUERY_TIMEOUT_MS);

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
    query,
    lookUp,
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
      stopWatching();
    },
  };
}
