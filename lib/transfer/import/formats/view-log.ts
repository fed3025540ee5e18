/** A table that its owner says has a row for each view, with a date, a page or both. */
import { DateColumn } from '@/lib/transfer/import/date-column';
import type { FileSums } from '@/lib/transfer/import/file-sums';
import { checkWidth } from '@/lib/transfer/import/read-table';
import { rowRefusal } from '@/lib/transfer/import/row-refusals';
import { cellAt, type Row, type Table } from '@/lib/transfer/import/table';
import type { Reading, Roles } from './format';
import { ADDRESS, isTotalRow } from './totals-reader';

/** Its column of visitors holds their ids. */
export function readingOfLog(table: Table, roles: Omit<Roles, 'views'>): Reading {
  const { date, path, visitors, title } = roles;

  function take(row: Row, dates: DateColumn | undefined, sums: FileSums): void {
    const address = cellAt(row, path);
    if (isTotalRow(row, date ?? path) && !address.includes('/')) return sums.skip('total');
    checkWidth(table, row);
    const day = dates?.checked(row, dates.dayOfTotal(row)) ?? null;
    if (address && (!ADDRESS.test(address) || address.includes('\n'))) {
      throw rowRefusal('notAddress', table, row, path ?? null);
    }
    if (day !== null) sums.addHit(day, address || null, cellAt(row, visitors) || false);
    else if (address) sums.addPage(null, address, 1, 0);
    else return sums.skip('noPage');
    if (address && title !== undefined) sums.addTitle(address, cellAt(row, title), 1);
  }

  return {
    kind: date === undefined ? 'page-totals' : 'spreadsheet',
    table,
    columns: [date, path, visitors, title],
    roles,
    async read(batches, sums, calendar) {
      const dates = date === undefined ? undefined : new DateColumn(table, date, calendar);
      for await (const rows of batches) {
        await dates?.prepare(rows);
        for (const row of rows) take(row, dates, sums);
      }
    },
  };
}
