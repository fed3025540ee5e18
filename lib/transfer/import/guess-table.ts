/** Finds a table whose headings say nothing, by what its rows hold. */
import type { TextMember } from '@/lib/transfer/files/text-member';
import { parseCount } from './counts';
import { needsOrder, parseDate } from './date-text';
import { csvTable, headsByDelimiter, linesAbove } from './read-table';
import { filledCells, isComment, startLine, type Row, type Table } from './table';

const isCount = (cell: string): boolean => typeof parseCount(cell, true) === 'number';
const isDayOrPage = (cell: string): boolean =>
  /^(\/|https?:)/.test(cell) || needsOrder(cell) || parseDate(cell) !== null;

function hasCount(row: Row): boolean {
  return filledCells(row).length > 1 && row.cells.some(isCount);
}

function hasCountOfDayOrPage(row: Row): boolean {
  const cells = filledCells(row);
  return cells.some((cell, index) => isDayOrPage(cell) && cells.toSpliced(index, 1).some(isCount));
}

/** A log has no counts. */
function hasDayOrPage(row: Row): boolean {
  const cells = filledCells(row);
  return cells.length > 1 && cells.some(isDayOrPage);
}

/** Rows of data whose counts are missing or faulty must not pass for the header. */
function firstRowOfData(rows: Row[], isData: (row: Row) => boolean): Row | undefined {
  const sure = rows.findIndex(isData);
  const column = rows[sure]?.cells.findIndex((cell) => isDayOrPage(cell.trim()));
  if (column === undefined) return undefined;
  return rows[rows.slice(0, sure).findLastIndex(({ cells }) => !isDayOrPage(cells[column]?.trim() ?? '')) + 1];
}

/** The fullest row above the first row of data, and the lowest of several. */
function headerAmong(rowsAbove: Row[]): Row | undefined {
  const byFullness = rowsAbove.toSorted((a, b) => filledCells(a).length - filledCells(b).length);
  return byFullness.findLast((row) => filledCells(row).length > 1);
}

/** A table without a header gets the headings `#1`, `#2` and so on, so that its first row is read too. */
export function guessTable(member: TextMember, head: string): Table | undefined {
  const heads = headsByDelimiter(head);
  for (const isData of [hasCountOfDayOrPage, hasCount, hasDayOrPage]) {
    const guesses = heads.flatMap(({ delimiter, rows }) => {
      const content = rows.filter((row) => !isComment(row));
      const first = firstRowOfData(content, isData);
      return first ? { delimiter, first, header: headerAmong(content.slice(0, content.indexOf(first))) } : [];
    });
    const [best] = guesses.sort(
      (a, b) => Number(!a.header) - Number(!b.header) || b.first.cells.length - a.first.cells.length,
    );
    if (!best) continue;
    const { delimiter, first } = best;
    const header = best.header ?? { cells: first.cells.map((_, index) => `#${index + 1}`), line: startLine(first) };
    return csvTable({ member, delimiter, header, preamble: linesAbove(head, header) });
  }
  return undefined;
}
