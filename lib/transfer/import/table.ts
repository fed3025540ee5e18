/** A table in a text file, and its cells. */
import type { Member } from '@/lib/transfer/files/unpack';

export interface Row {
  cells: string[];
  /** Where the row ends. */
  line: number;
}

export interface Table {
  member: Member;
  delimiter: string;
  header: Row;
  /** The header's cells as `columnKey` writes them. */
  keys: string[];
  /** The lines above the header. */
  preamble: string;
}

export function startLine({ cells, line }: Row): number {
  return line - cells.join('').split('\n').length + 1;
}

/** The index of the first of `names` that the table has. */
export function findColumn(table: Table, names: readonly string[]): number | undefined {
  const name = names.find((candidate) => table.keys.includes(candidate));
  return name === undefined ? undefined : table.keys.indexOf(name);
}

/** A cell's text; empty where the column is missing or holds a database's null. */
export function cellAt(row: Row, column: number | undefined): string {
  const text = column === undefined ? '' : (row.cells[column]?.trim() ?? '');
  return text === '\\N' || text === 'NULL' ? '' : text;
}
