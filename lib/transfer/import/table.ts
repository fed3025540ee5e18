/** A table in a text file, and its cells. */
import type { TextMember } from '@/lib/transfer/files/text-member';

export interface Row {
  cells: string[];
  /** Where the row ends. */
  line: number;
}

export interface Table {
  member: TextMember;
  /** Empty for JSON. */
  delimiter: string;
  header: Row;
  /** The header's cells as `columnKey` writes them. */
  keys: string[];
  /** The lines above the header. */
  preamble: string;
  /** How many rows it has, where they are the records of a JSON document. They are numbered as such. */
  records?: number;
  /** The rows below the header, in batches, without empty rows and repeats of the header. */
  rows(onRead?: (bytes: number) => void): AsyncIterable<Row[]>;
}

/** `Page Views`, `page_views` and `PAGEVIEWS` are one name. */
export function columnKey(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

export function filledCells({ cells }: Row): string[] {
  return cells.map((cell) => cell.trim()).filter(Boolean);
}

/** `#/route` is a page. */
export function isComment({ cells }: Row): boolean {
  return /^#(\s|-|$)/.test(cells[0] ?? '');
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
