import Sqlite from 'better-sqlite3';
import { LRUCache } from 'lru-cache';
import { StoreError } from '@/lib/common/errors';
import { addCountsSql, placeholders } from './counter-sql';
import type { CounterTable, Database, SqlTransaction, SqlValue } from './database';
import { openSqlitePrisma, type SqlitePrisma } from './sqlite-prisma';
import { configureWriter, WriteQueue } from './sqlite-writer';

function guarded<Result>(work: () => Result): Promise<Result> {
  try {
    return Promise.resolve(work());
  } catch (error) {
    return Promise.reject(new StoreError('database', 'nothing-written', error));
  }
}

/** The driver binds every number as a float, which would turn `x / ?` into a float division, unlike PostgreSQL. */
function bindable(params: readonly SqlValue[]): unknown[] {
  return params.map((value) => (Number.isSafeInteger(value) ? BigInt(value as number) : value));
}

function sqlOn(connection: Sqlite.Database): SqlTransaction {
  const statements = new LRUCache<string, Sqlite.Statement>({
    max: 300,
    memoMethod: (text) => connection.prepare(text),
  });
  const additions = new WeakMap<CounterTable, Sqlite.Statement>();

  function addition(table: CounterTable): Sqlite.Statement {
    let statement = additions.get(table);
    if (!statement) {
      statement = connection.prepare(addCountsSql(table, `VALUES (${placeholders([...table.keys, ...table.counts])})`));
      additions.set(table, statement);
    }
    return statement;
  }

  return {
    query: <Row>(text: string, params: readonly SqlValue[] = []) =>
      guarded(() => statements.memo(text).all(bindable(params)) as Row[]),
    run: (text, params = []) => guarded(() => statements.memo(text).run(bindable(params)).changes),
    script: (text) => guarded(() => void connection.exec(text)),
    add: (table, rows) =>
      guarded(() => {
        const statement = addition(table);
        for (const row of rows) statement.run(row);
      }),
  };
}

export function openSqlite(file: string): Database {
  const writer = new Sqlite(file);
  writer.pragma('journal_mode = WAL');
  configureWriter(writer);
  const reader = new Sqlite(file, { readonly: true });
  const queue = new WriteQueue();
  const writerSql = sqlOn(writer);
  // Opened on first use: a thread that only counts never needs Prisma's query compiler in memory.
  let prisma: SqlitePrisma | undefined;
  const openPrisma = (): SqlitePrisma => (prisma ??= openSqlitePrisma(file, queue));

  return {
    dialect: 'sqlite',
    get prisma() {
      return openPrisma().models;
    },
    query: sqlOn(reader).query,
    write: (work) => openPrisma().write(work),
    transaction: (work) => queue.transact(writer, () => work(writerSql)),
    async close() {
      await queue.idle();
      await prisma?.close();
      reader.close();
      writer.close();
    },
  };
}
