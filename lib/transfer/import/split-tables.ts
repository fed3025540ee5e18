/** Google's and Matomo's reports have several tables in one file. */
import { hasKnownColumn } from './column-names';
import { parseCount } from './counts';
import { csvTable } from './read-table';
import { statedPeriod } from './stated-period';
import { columnKey, filledCells, isComment, startLine, type Row, type Table } from './table';

/** Google's longest report has about twenty. The rows of further ones are counted as unused. */
const MAX_TABLES = 200;
const COMMENTS_KEPT = 20;

export interface Report {
  tables: { table: Table; rows: number }[];
  /** Of all its tables. */
  rows: number;
}

interface Section {
  header: Row;
  preamble: string;
  lastLine: number;
  rows: number;
}

/** Words in every cell. A row of data has a number or a path. */
export function isHeading(row: Row): boolean {
  const cells = filledCells(row);
  const isWords = (cell: string): boolean => /^[^/#]*\p{L}/u.test(cell) && parseCount(cell) === 'invalid';
  return cells.length > 1 && cells.every(isWords);
}

/** The tables from `first` on. Each has the comments above it as its preamble, or else those of the one before. */
export async function splitTables(first: Table): Promise<Report> {
  const { member, delimiter, header } = first;
  let open: Section | undefined = { header, preamble: first.preamble, lastLine: header.line, rows: 0 };
  const sections = [open];
  let { preamble } = first;
  let comments: string[] = [];
  let previous = header;
  let rows = 0;
  for await (const batch of first.rows()) {
    for (const row of batch) {
      const isSetApart = startLine(row) > previous.line + 1 || filledCells(previous).length < 2;
      previous = row;
      if (isComment(row)) {
        comments = [...comments.slice(-COMMENTS_KEPT), row.cells.join(' ')];
        continue;
      }
      // A new period ends a table even where the header that follows is a repeat, and so is not among the rows.
      if (statedPeriod(comments.join('\n'))) [open, preamble] = [undefined, comments.join('\n')];
      comments = [];
      if (isHeading(row) && (isSetApart || !open || hasKnownColumn({ keys: row.cells.map(columnKey) }))) {
        open = { header: row, preamble, lastLine: row.line, rows: 0 };
        if (sections.length < MAX_TABLES) sections.push(open);
        continue;
      }
      rows++;
      if (open) Object.assign(open, { lastLine: row.line, rows: open.rows + 1 });
    }
  }
  const tables = sections.map(({ lastLine, rows, ...section }) => ({
    table: csvTable({ member, delimiter, ...section }, lastLine),
    rows,
  }));
  return { tables, rows };
}

/** The rows that are in none of the tables `used`. */
export function rowsOutside({ tables, rows }: Report, used: readonly Table[]): number {
  return tables.reduce((left, { table, rows }) => (used.includes(table) ? left - rows : left), rows);
}
