/** Tables of counts by day, by page, or by both, whose columns are known by their headings. */
import { COLUMN_NAMES, findDateColumn } from '@/lib/transfer/import/column-names';
import { findColumn, type Table } from '@/lib/transfer/import/table';
import type { FileFormat, Reading } from './format';
import { readingOfTotals, type Columns } from './totals-reader';

export function totalsColumns(table: Table, pathNames = COLUMN_NAMES.path): Columns | undefined {
  const [date, path] = [findDateColumn(table), findColumn(table, pathNames)];
  const views = findColumn(table, COLUMN_NAMES.views);
  if (views === undefined || (date ?? path) === undefined) return undefined;
  return { date, path, views, visitors: findColumn(table, COLUMN_NAMES.visitors) };
}

export function readingOfSheet(table: Table, columns: Columns): Reading {
  return readingOfTotals(columns.date === undefined ? 'page-totals' : 'spreadsheet', table, columns);
}

export const totals: FileFormat = (table) => {
  const columns = totalsColumns(table);
  return columns && readingOfSheet(table, columns);
};
