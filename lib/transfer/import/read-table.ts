/** Finds the table in a text file, below any title, and reads its rows. */
import { CsvError, parse as parseStream, type Options } from 'csv-parse';
import { parse } from 'csv-parse/sync';
import type { TextMember } from '@/lib/transfer/files/text-member';
import { MAX_ROW_BYTES } from '@/lib/transfer/limits';
import { rowRefusal } from './row-refusals';
import { columnKey, startLine, type Row, type Table } from './table';

const DELIMITERS = [',', ';', '\t', '|', '，'];
const HEAD_ROWS = 500;

function parseOptions(delimiter: string, collect: (row: Row) => void, linesBefore = 0): Options {
  return {
    delimiter,
    record_delimiter: '\n',
    relax_column_count: true,
    relax_quotes: true,
    skip_empty_lines: true,
    // The parser would trim a tab that ends an empty cell.
    ltrim: delimiter !== '\t',
    max_record_size: MAX_ROW_BYTES,
    on_record(cells, { lines }) {
      collect({ cells, line: lines + linesBefore });
      return null;
    },
  };
}

function headRows(head: string, delimiter: string): Row[] {
  const rows: Row[] = [];
  try {
    parse(head, { ...parseOptions(delimiter, (row) => rows.push(row)), to_line: HEAD_ROWS });
  } catch {
    // The head may end inside a cell. A real fault is reported when the rows are read.
  }
  return rows;
}

/** The first rows of a file, under each separator that it has. */
export function headsByDelimiter(head: string): { delimiter: string; rows: Row[] }[] {
  return DELIMITERS.filter((delimiter) => head.includes(delimiter)).map((delimiter) => ({
    delimiter,
    rows: headRows(head, delimiter),
  }));
}

/** `lastLine` ends a table that others follow. */
export function csvTable(
  parts: Pick<Table, 'member' | 'delimiter' | 'header' | 'preamble'>,
  lastLine = Infinity,
): Table {
  const table: Table = {
    ...parts,
    keys: parts.header.cells.map(columnKey),
    rows: (onRead) => readRows(table, lastLine, onRead),
  };
  return table;
}

export function linesAbove(head: string, row: Row): string {
  let end = 0;
  for (let lines = startLine(row) - 1; lines > 0; lines--) end = head.indexOf('\n', end) + 1;
  // A slice shares the head's memory, and there is one for each row that might be the header.
  return head.slice(0, end);
}

/** The table that each of the first rows would head, under each separator, from the top down. */
export function* possibleTables(member: TextMember, head: string): Generator<Table> {
  const candidates = headsByDelimiter(head)
    .flatMap(({ delimiter, rows }) => rows.map((header) => ({ delimiter, header })))
    .filter(({ header }) => header.cells.length > 1)
    .sort((a, b) => a.header.line - b.header.line || b.header.cells.length - a.header.cells.length);
  for (const { delimiter, header } of candidates) {
    yield csvTable({ member, delimiter, header, preamble: linesAbove(head, header) });
  }
}

export function checkDistinct(table: Table, columns: readonly (number | undefined)[]): void {
  for (const column of columns) {
    if (column === undefined || table.keys.lastIndexOf(table.keys[column] ?? '') === column) continue;
    throw rowRefusal('repeatedColumn', table, table.header, column);
  }
}

async function* textBelow(table: Table, onRead?: (bytes: number) => void): AsyncGenerator<string> {
  let linesLeft = startLine(table.header) - 1;
  for await (let text of table.member.text(onRead)) {
    for (; linesLeft > 0 && text; linesLeft--) {
      const end = text.indexOf('\n');
      text = end < 0 ? '' : text.slice(end + 1);
      if (end < 0) break;
    }
    // Small pieces, so that other requests get their turn between them.
    for (let start = 0, end; start < text.length; start = end) {
      end = text.indexOf('\n', start + 32_768) + 1 || text.length;
      yield text.slice(start, end);
    }
  }
}

function explain(error: unknown, table: Table, line: number): unknown {
  if (!(error instanceof CsvError)) return error;
  const cause = error.code === 'CSV_MAX_RECORD_SIZE' ? 'rowTooLong' : 'openQuote';
  return rowRefusal(cause, table, { cells: [], line }, null, { max: MAX_ROW_BYTES });
}

function isFilled(cell: string): boolean {
  return cell.trim() !== '';
}

async function* readRows(table: Table, endLine: number, onRead?: (bytes: number) => void): AsyncGenerator<Row[]> {
  const headerCells = table.header.cells;
  let batch: Row[] = [];
  let lastLine = table.header.line;
  const collect = (row: Row): void => {
    lastLine = row.line;
    const isHeader = headerCells.every((name, column) => row.cells[column]?.replace(/^\uFEFF/, '') === name);
    if (row.line <= endLine && !isHeader && row.cells.some(isFilled)) batch.push(row);
  };
  const parser = parseStream(parseOptions(table.delimiter, collect, startLine(table.header) - 1));
  // Failures arrive through the callbacks below.
  parser.on('error', () => {}).resume();
  const feed = (text?: string): Promise<void> =>
    new Promise((resolve, reject) => {
      const done = (error?: unknown): void => (error ? reject(explain(error, table, lastLine + 1)) : resolve());
      if (text === undefined) parser.end(done);
      else parser.write(text, done);
    });

  for await (const text of textBelow(table, onRead)) {
    await feed(text);
    yield batch;
    if (lastLine >= endLine) return;
    batch = [];
    await new Promise(setImmediate);
  }
  await feed();
  yield batch;
}

/** More cells than columns shift the values, most often by a thousands separator that was not quoted. */
export function checkWidth(table: Table, row: Row): void {
  const width = table.keys.length;
  if (row.cells.length <= width || !row.cells.slice(width).some(isFilled)) return;
  throw rowRefusal('tooManyCells', table, row, null, { cells: row.cells.length, columns: width });
}
