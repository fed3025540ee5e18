/** Adds to tables whose keys come from browsers, and so could have any number of rows. */
import { entryOf } from '@/lib/common/lists';
import type { CounterRow, CounterTable, SqlTransaction } from '@/lib/db/database';
import { selectTotal } from '@/lib/db/select';
import { columnList, equalities, placeholders } from '@/lib/db/sql-text';

type Values = Record<string, string | number>;

export interface CappedTable extends CounterTable {
  /** How many rows a group takes before the overflow. */
  cap: number;
  /** Replaces these keys of a row that the group has no room for. */
  overflow: Values;
}

function valuesOf(row: Values, columns: readonly string[]): CounterRow {
  return columns.map((column) => row[column] as string | number);
}

function keyOf(table: CounterTable, row: Values): string {
  return JSON.stringify(valuesOf(row, table.keys));
}

/** Sums the rows that have the same keys. */
function merged(table: CounterTable, rows: readonly Values[]): Values[] {
  const byKey = new Map<string, Values[]>();
  for (const row of rows) entryOf(byKey, keyOf(table, row), () => []).push(row);
  return [...byKey.values()].map(([first, ...others]) => {
    const total = { ...first };
    for (const row of others) {
      for (const count of table.counts) total[count] = Number(total[count]) + Number(row[count]);
    }
    return total;
  });
}

async function withinCap(sql: SqlTransaction, table: CappedTable, group: Values, rows: Values[]): Promise<Values[]> {
  const ofGroup = `"${table.name}" WHERE ${equalities(group).join(' AND ')}`;
  const params = Object.values(group);
  const room = table.cap - (await selectTotal(sql, `SELECT COUNT(*) FROM ${ofGroup}`, params));
  if (rows.length <= room) return rows;

  // Not the whole group: once it is full, every commit of the day comes this way, on the thread that counts.
  const [column = ''] = Object.keys(table.overflow);
  const asked = [...new Set(rows.map((row) => row[column] as string | number))];
  const stored = await sql.query(
    `SELECT ${columnList(table.keys)} FROM ${ofGroup} AND "${column}" IN (${placeholders(asked)})`,
    [...params, ...asked],
  );
  const storedKeys = new Set(stored.map((row) => keyOf(table, row as Values)));
  const beyond = new Set(rows.filter((row) => !storedKeys.has(keyOf(table, row))).slice(Math.max(0, room)));
  return merged(
    table,
    rows.map((row) => (beyond.has(row) ? { ...row, ...table.overflow } : row)),
  );
}

/**
 * `group` has the keys that the rows share and the cap applies to, such as a site and a day. The first to come get rows
 * of their own, and no count is dropped. The caller must hold the site's lock.
 */
export async function addCapped(
  sql: SqlTransaction,
  table: CappedTable,
  group: Values,
  rows: readonly Values[],
): Promise<void> {
  if (!rows.length) return;
  const whole = rows.map((row) => ({ ...group, ...row }));
  const admitted = await withinCap(sql, table, group, merged(table, whole));
  const columns = [...table.keys, ...table.counts];
  await sql.add(
    table,
    admitted.map((row) => valuesOf(row, columns)),
  );
}
