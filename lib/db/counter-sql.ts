import type { CounterTable } from './database';

export function quoted(columns: readonly string[]): string {
  return columns.map((column) => `"${column}"`).join(', ');
}

/** The statement that adds the rows of `source` (a VALUES or SELECT clause) to a counter table. */
export function addCountsSql({ name, keys, counts }: CounterTable, source: string): string {
  const sums = counts.map((column) => `"${column}" = "${name}"."${column}" + excluded."${column}"`).join(', ');
  return `INSERT INTO "${name}" (${quoted([...keys, ...counts])}) ${source}
    ON CONFLICT (${quoted(keys)}) DO UPDATE SET ${sums}`;
}

/** `?, ?, ?` for an IN list. */
export function placeholders(values: readonly unknown[]): string {
  return values.map(() => '?').join(', ');
}
