import type { CounterTable, SqlRow } from './database';

export function columnList(columns: readonly string[]): string {
  return columns.map((column) => `"${column}"`).join(', ');
}

/** The statement that adds the rows of `source` (a VALUES or SELECT clause) to a counter table. */
export function addCountsSql({ name, keys, counts }: CounterTable, source: string): string {
  const sums = counts.map((column) => `"${column}" = "${name}"."${column}" + excluded."${column}"`).join(', ');
  return `INSERT INTO "${name}" (${columnList([...keys, ...counts])}) ${source}
    ON CONFLICT (${columnList(keys)}) DO UPDATE SET ${sums}`;
}

/** `?, ?, ?` for an IN list. */
export function placeholders(values: readonly unknown[]): string {
  return values.map(() => '?').join(', ');
}

/** `(1, 2, 3)` for IN. Numbers are safe to write into a statement. An empty list matches nothing. */
export function numberList(values: readonly number[]): string {
  return `(${values.join(', ') || 'NULL'})`;
}

/** `"column" = ?` for each column of the row. */
export function equalities(row: SqlRow): string[] {
  return Object.keys(row).map((column) => `"${column}" = ?`);
}

export function insertSql(table: string, columns: readonly string[], rowCount = 1): string {
  const rows = Array<string>(rowCount).fill(`(${placeholders(columns)})`);
  return `INSERT INTO "${table}" (${columnList(columns)}) VALUES ${rows.join(', ')}`;
}
