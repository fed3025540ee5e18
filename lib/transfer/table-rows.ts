/**
 * Reads, writes and removes rows of any table, on either database. Values are in the form SQLite keeps them: booleans
 * as 0 and 1, and instants as ISO text, both of which PostgreSQL accepts as well.
 */
import { chunksOf } from '@/lib/common/lists';
import { placeholders, quoted } from '@/lib/db/counter-sql';
import type { Database, Dialect, SqlTransaction, SqlValue } from '@/lib/db/database';
import type { Snapshot } from '@/lib/db/snapshot';
import type { Column, TypedTable } from '@/lib/db/tables';
import { BATCH_ROWS, writeStep } from './pacing';

export type NamedRow = Record<string, SqlValue>;

const ROWS_PER_INSERT = 250;
/** A sketch is 12 KB. */
const BATCH_ROWS_WITH_BYTES = 100;

function selected({ name, type }: Column, dialect: Dialect): string {
  if (dialect === 'sqlite') return `"${name}"`;
  if (type === 'DATETIME') return `to_char("${name}", 'YYYY-MM-DD"T"HH24:MI:SS.MS"+00:00"') AS "${name}"`;
  return type === 'BOOLEAN' ? `"${name}"::int AS "${name}"` : `"${name}"`;
}

/** In batches, in key order. `where` gives columns and the values they must have. */
export async function* readRows(source: Snapshot, table: TypedTable, where: NamedRow = {}): AsyncGenerator<NamedRow[]> {
  const limit = table.columns.some(({ type }) => type === 'BLOB') ? BATCH_ROWS_WITH_BYTES : BATCH_ROWS;
  const columns = table.columns.map((column) => selected(column, source.dialect)).join(', ');
  const order = table.primaryKey.filter((name) => !(name in where));
  const equalities = ['1 = 1', ...Object.keys(where).map((name) => `"${name}" = ?`)].join(' AND ');
  for (let after: SqlValue[] = []; ;) {
    const beyond = after.length ? `AND (${quoted(order)}) > (${placeholders(after)})` : '';
    const rows = await source.query<NamedRow>(
      `SELECT ${columns} FROM "${table.name}" WHERE ${equalities} ${beyond}
       ORDER BY ${quoted(table.primaryKey)} LIMIT ${limit}`,
      [...Object.values(where), ...after],
    );
    if (rows.length) yield rows;
    if (rows.length < limit) return;
    after = order.map((name) => rows.at(-1)?.[name] ?? null);
  }
}

/** A row's values in the order of the table's columns. */
export function valuesOf(table: TypedTable, row: NamedRow): SqlValue[] {
  return table.columns.map(({ name }) => row[name] ?? null);
}

export async function insertRows(
  sql: SqlTransaction,
  table: Pick<TypedTable, 'name' | 'columns'>,
  rows: readonly (readonly SqlValue[])[],
): Promise<void> {
  const insert = `INSERT INTO "${table.name}" (${quoted(table.columns.map(({ name }) => name))}) VALUES`;
  const oneRow = `(${placeholders(table.columns)})`;
  for (const batch of chunksOf(rows, ROWS_PER_INSERT)) {
    await sql.run(`${insert} ${batch.map(() => oneRow).join(', ')}`, batch.flat());
  }
}

/** In short steps, as there may be millions. */
export async function removeRows(db: Database, table: TypedTable, column: string, value: SqlValue): Promise<void> {
  const key = quoted(table.primaryKey);
  const some = `SELECT ${key} FROM "${table.name}" WHERE "${column}" = ? LIMIT ${BATCH_ROWS}`;
  while ((await db.query(`SELECT 1 FROM "${table.name}" WHERE "${column}" = ? LIMIT 1`, [value])).length) {
    await writeStep(db, (sql) => sql.run(`DELETE FROM "${table.name}" WHERE (${key}) IN (${some})`, [value]));
  }
}
