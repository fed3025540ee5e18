import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import type Sqlite from 'better-sqlite3';
import type { Models } from './database';
import { PrismaClient } from './generated/sqlite/client';
import { rethrowPrismaError } from './prisma-errors';
import { JoiningAdapterFactory } from './prisma-internals';
import type { WriteQueue } from './sqlite-writer';

export interface SqlitePrisma {
  models: Models;
  write<Result>(work: (models: Models) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
}

const WRITE_OPERATION = /^(create|update|upsert|delete)/;

/**
 * The adapter has one connection, so a plain write made during another's transaction would join it and vanish on its
 * rollback. Reads therefore use one client, and every write goes through the queue to a second.
 */
export function openSqlitePrisma(file: string, queue: WriteQueue): SqlitePrisma {
  const factory = new JoiningAdapterFactory({ url: file });
  const writer = new PrismaClient({ adapter: factory });
  const reader = new PrismaClient({ adapter: new PrismaBetterSqlite3({ url: file }) });
  const guardedWriter = writer.$extends({
    query: { $allOperations: ({ args, query }) => query(args).catch(rethrowPrismaError) },
  }) as unknown as Models;

  async function write<Result>(work: (models: Models) => Promise<Result>): Promise<Result> {
    if (!factory.connection) await writer.$queryRaw`SELECT 1`.catch(rethrowPrismaError);
    return queue.transact(factory.connection as Sqlite.Database, () => work(guardedWriter));
  }

  const models = reader.$extends({
    query: {
      $allOperations({ model, operation, args, query }) {
        if (!model || !WRITE_OPERATION.test(operation)) return query(args).catch(rethrowPrismaError);
        return write(async (inside) => Reflect.get(inside, model)[operation](args));
      },
    },
  }) as unknown as Models;

  return {
    models,
    write,
    async close() {
      await Promise.all([reader.$disconnect(), writer.$disconnect()]);
    },
  };
}
