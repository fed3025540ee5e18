/** Adds to tables whose keys come from browsers, and so could have any number of rows. */
import { entryOf } from '@/lib/common/lists';
import type { CounterRow, CounterTable, SqlTransaction } from '@/lib/db/database';
import { selectTotal } from '@/lib/db/select';
import { equalities } from '@/lib/db/sql-text';
import { findStored } from './stored-values';

type Values = Record<string, string | number>;

export interface CappedTable extends CounterTable {
  /** How many rows a group takes before the overflow. */
  cap: number;
  /** Replaces these keys of a row that the group has no room for. */
  overflow: Values;
}

/** Which rows that were never stored get past a full cap. Neither is asked before then. */
export interface CapExceptions<Row> {
  /** These always do, so browsers must not be able to make up more of them. */
  findExempt?(rows: Row[]): Row[] | Promise<Row[]>;
  /** New combinations of known values. There can be very many, so they pass only while the reserve lasts. */
  findFamiliar?(rows: Row[]): Promise<Row[]>;
}

/** With its reserve, a group takes this many times its cap. */
const RESERVE_FACTOR = 5;

function pick(row: Values, columns: readonly string[]): Values {
  return Object.fromEntries(columns.map((column) => [column, row[column] as string | number]));
}

function valuesOf(row: Values, columns: readonly string[]): CounterRow {
  return columns.map((column) => row[column] as string | number);
}

function keyOf(table: CounterTable, row: Values): string {
  return JSON.stringify(valuesOf(row, table.keys));
}

/** Sums the rows that have the same keys. */
function merged<Row extends Values>(table: CounterTable, rows: readonly Row[]): Row[] {
  const byKey = new Map<string, Row[]>();
  for (const row of rows) entryOf(byKey, keyOf(table, row), () => []).push(row);
  return [...byKey.values()].map(([first, ...others]) => {
    const total: Values = { ...first };
    for (const row of others) {
      for (const count of table.counts) total[count] = Number(total[count]) + Number(row[count]);
    }
    return total as Row;
  });
}

/** Without the overflow's rows. It stops at `most`, as every commit asks, on the thread that counts. */
function countRows(sql: SqlTransaction, table: CappedTable, group: Values, most: number): Promise<number> {
  const where = [...equalities(group), ...Object.keys(table.overflow).map((column) => `"${column}" <> ?`)];
  return selectTotal(
    sql,
    `SELECT COUNT(*) FROM (SELECT 1 FROM "${table.name}" WHERE ${where.join(' AND ')} LIMIT ${most}) AS "rows"`,
    [...Object.values(group), ...Object.values(table.overflow)],
  );
}

function without<Row>(rows: readonly Row[], others: readonly Row[] = []): Row[] {
  const dropped = new Set(others);
  return rows.filter((row) => !dropped.has(row));
}

/**
 * Those of the distinct `rows` that get no row of their own. `group` has the keys that the cap applies to, such as a
 * site and a day. The first to come fill the cap, and what the table has on any day always passes. So a day brings at
 * most `cap` rows that were never stored, besides the `exceptions`. The caller must hold the site's lock.
 */
export async function findBeyondCap<Row extends Values>(
  sql: SqlTransaction,
  table: CappedTable,
  group: Values,
  rows: readonly Row[],
  { findExempt, findFamiliar }: CapExceptions<Row> = {},
): Promise<Set<Row>> {
  const room = table.cap - (await countRows(sql, table, group, table.cap));
  if (rows.length <= room) return new Set();

  const anyDay = table.keys.filter((key) => key !== 'day');
  const stored = await findStored(sql, table.name, rows, (row) => pick({ ...group, ...row }, anyDay));
  let beyond = without(rows, stored).slice(room);
  if (beyond.length) beyond = without(beyond, await findExempt?.(beyond));
  const familiar = beyond.length ? await findFamiliar?.(beyond) : undefined;
  if (!familiar?.length) return new Set(beyond);

  const most = table.cap * RESERVE_FACTOR;
  const taken = (await countRows(sql, table, group, most)) + room;
  return new Set(without(beyond, familiar.slice(0, Math.max(0, most - taken))));
}

/** No count is dropped: a row that `findBeyondCap` gives is added to the overflow. */
export async function addCapped<Row extends Values>(
  sql: SqlTransaction,
  table: CappedTable,
  group: Values,
  rows: readonly Row[],
  exceptions?: CapExceptions<Row>,
): Promise<void> {
  if (!rows.length) return;
  const sums = merged(
    table,
    rows.map((row) => ({ ...group, ...row })),
  );
  const beyond = await findBeyondCap(sql, table, group, sums, exceptions);
  const admitted = sums.map((row) => (beyond.has(row) ? { ...row, ...table.overflow } : row));
  const columns = [...table.keys, ...table.counts];
  const values = merged(table, admitted).map((row) => valuesOf(row, columns));
  sql.commitWith(sql.add(table, values));
}
