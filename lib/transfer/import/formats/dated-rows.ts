import { DateColumn } from '@/lib/transfer/import/date-column';
import type { FileSums } from '@/lib/transfer/import/file-sums';
import { checkWidth } from '@/lib/transfer/import/read-table';
import { cellAt, type Row, type Table } from '@/lib/transfer/import/table';
import type { Reading } from './format';
import { isTotalRow } from './totals-reader';

/** Words alone, as in a footnote or a row of units. A row of data that was cut short has a digit or a path in it. */
function isRemark({ cells }: Row): boolean {
  return !cells.some((cell) => /^\s*\/|\d/.test(cell));
}

/** Reads a table in which every row must have a date. `dayOf` says what the date is of. */
export function datedRowReader(
  table: Table,
  column: number,
  dayOf: 'dayOfHit' | 'dayOfTotal',
  take: (row: Row, day: number, sums: FileSums) => void,
): Reading['read'] {
  return async (batches, sums, calendar) => {
    const dates = new DateColumn(table, column, calendar);
    for await (const rows of batches) {
      await dates.prepare(rows);
      for (const row of rows) {
        checkWidth(table, row);
        const hasDate = /\d/.test(cellAt(row, column));
        if (!hasDate && isTotalRow(row, column)) sums.skip('total');
        else if (!hasDate && isRemark(row)) sums.skip('noCounts');
        else take(row, dates.checked(row, dates[dayOf](row)), sums);
      }
    }
  };
}
