import Sqlite from 'better-sqlite3';
import { LRUCache } from 'lru-cache';
import { StoreError } from '@/lib/common/errors';
import { chunksOf, entryOf } from '@/lib/common/lists';
import type {
  CounterRow,
  CounterTable,
  Database,
  Lookup,
  SqlRow,
  SqlTransaction,
  SqlValue,
  Statements,
} from './database';
import { addCountsSql, placeholders } from './sql-text';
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

/** Running a statement has a cost of its own, which its rows share. */
const ROWS_PER_ADDITION = 32;

interface AddStatements {
  one: Sqlite.Statement;
  many: Sqlite.Statement;
}

function compileAdding(connection: Sqlite.Database, table: CounterTable): AddStatements {
  const row = `(${placeholders([...table.keys, ...table.counts])})`;
  const forRows = (count: number): Sqlite.Statement =>
    connection.prepare(addCountsSql(table, `VALUES ${Array<string>(count).fill(row).join(', ')}`));
  return { one: forRows(1), many: forRows(ROWS_PER_ADDITION) };
}

function compileLookup(connection: Sqlite.Database, { keys, columns, joins }: Lookup): Sqlite.Statement {
  const asked = keys.map((key) => `? AS "${key}"`).join(', ');
  return connection.prepare(`SELECT ${columns.join(', ')} FROM (SELECT ${asked}) asked ${joins}`).raw();
}

/** Runs a statement's work, and turns its error into a rejection. */
type Guard = <Result>(work: () => Result) => Promise<Result>;

function statementsOn(connection: Sqlite.Database): (guard: Guard) => Statements {
  const statements = new LRUCache<string, Sqlite.Statement>({
    max: 300,
    memoMethod: (text) => connection.prepare(text),
  });
  const addStatements = new Map<CounterTable, AddStatements>();
  const lookups = new Map<Lookup, Sqlite.Statement>();

  function add(table: CounterTable, rows: readonly CounterRow[]): void {
    const { one, many } = entryOf(addStatements, table, () => compileAdding(connection, table));
    for (const chunk of chunksOf(rows, ROWS_PER_ADDITION)) {
      if (chunk.length === ROWS_PER_ADDITION) many.run(...chunk);
      else for (const row of chunk) one.run(row);
    }
  }

  return (guard) => ({
    dialect: 'sqlite',
    query: (text, params = []) => guard(() => statements.memo(text).all(bindable(params)) as SqlRow[]),
    run: (text, params = []) => guard(() => statements.memo(text).run(bindable(params)).changes),
    script: (text) => guard(() => void connection.exec(text)),
    add: (table, rows) => guard(() => add(table, rows)),
    addAll: (additions) => guard(() => additions.forEach(({ table, rows }) => add(table, rows))),
    lookUp: (lookup, keyRows) =>
      guard(() => {
        const statement = entryOf(lookups, lookup, () => compileLookup(connection, lookup));
        return keyRows.map((keys) => statement.get(...keys) as number[]);
      }),
  });
}

async function runTransaction<Result>(
  writer: Sqlite.Database,
  statements: (guard: Guard) => Statements,
  work: (sql: SqlTransaction) => Promise<Result>,
): Promise<Result> {
  let isOpen = true;
  // Work that ran side by side may go on after a part of it has failed, and a full disk ends the transaction at once.
  const whileOpen: Guard = (statement) =>
    guarded(() => {
      if (!isOpen || !writer.inTransaction) throw new Error('The transaction has ended.');
      return statement();
    });
  const lastWrites: Promise<unknown>[] = [];
  function commitWith(writing: Promise<unknown>): void {
    writing.catch(() => {});
    lastWrites.push(writing);
  }
  const result = await work({ ...statements(whileOpen), commitWith }).finally(() => (isOpen = false));
  await Promise.all(lastWrites);
  return result;
}

export function openSqlite(file: string): Database {
  const writer = new Sqlite(file);
  writer.pragma('journal_mode = WAL');
  configureWriter(writer);
  const reader = new Sqlite(file, { readonly: true });
  const queue = new WriteQueue();
  const writerStatements = statementsOn(writer);
  const { query, lookUp } = statementsOn(reader)(guarded);
  // Opened on first use: a thread that only counts never needs Prisma's query compiler in memory.
  let prisma: SqlitePrisma | undefined;
  const openPrisma = (): SqlitePrisma => (prisma ??= openSqlitePrisma(file, queue));

  return {
    dialect: 'sqlite',
    get prisma() {
      return openPrisma().models;
    },
    query,
    lookUp,
    write: (work) => openPrisma().write(work),
    transaction: (work, options) =>
      queue.transact(writer, () => runTransaction(writer, writerStatements, work), options),
    async close() {
      await queue.idle();
      await prisma?.close();
      reader.close();
      writer.close();
    },
  };
}
