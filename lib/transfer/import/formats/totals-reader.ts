/** Reads a table of counts by day, by page, or by both. */
import { parseCount, readCount } from '@/lib/transfer/import/counts';
import { DateColumn } from '@/lib/transfer/import/date-column';
import { parseDate } from '@/lib/transfer/import/date-text';
import type { FileSums } from '@/lib/transfer/import/file-sums';
import { checkWidth } from '@/lib/transfer/import/read-table';
import { rowRefusal } from '@/lib/transfer/import/row-refusals';
import type { ImportKind, SkipReason } from '@/lib/transfer/import/summary';
import { cellAt, filledCells, type Row, type Table } from '@/lib/transfer/import/table';
import type { Reading, Roles } from './format';

export interface Columns extends Roles {
  /** The column's name does not say that it holds pages, so each cell has to. */
  onlyPaths?: boolean;
  /** For a counter with rules of its own: what a row adds to which page, or why it adds nothing. */
  pageOf?(row: Row, views: number, sums: FileSums): { address: string; views: number } | SkipReason;
}

const TOTAL_LABEL =
  /^((grand |sub-?)?totals?|sum|average|mean|overall|all pages|gesamt|summe|[合总總小][计計]|总和|汇总|总数|全部|平均值?)(?=$|[\s:：(（])/i;
/** With a slash, a file's ending or a query, or a bare slug. Other text in a column of pages is a title or a label. */
export const ADDRESS = /[/\\]|\.[a-zA-Z]{2,}($|[?#])|^[?#]|^[a-z\d%][a-z\d%_.-]*($|[?#])/;
/** Empty, or such as Google's "(not set)" and "(other)". */
const NO_PAGE = /^(\(.*\))?$/;

/** A total is labelled in the column that says what a row is about; where that is empty, in any other. */
export function isTotalRow(row: Row, column: number | undefined): boolean {
  if (column === undefined) return false;
  const label = cellAt(row, column);
  return (label ? [label] : row.cells).some((cell) => TOTAL_LABEL.test(cell.trim()));
}

class TotalsReader {
  private viewsSoFar = 0;
  /** A row with views and no date. It passes only as the table's total. */
  private unlabelled: { row: Row; views: number } | undefined;

  constructor(
    private readonly kind: ImportKind,
    private readonly table: Table,
    private readonly columns: Columns,
    private readonly sums: FileSums,
    private readonly dates: DateColumn | undefined,
  ) {}

  read(row: Row): void {
    const { table, columns, sums, dates } = this;
    if (isTotalRow(row, columns.date) || (isTotalRow(row, columns.path) && !cellAt(row, columns.path).includes('/'))) {
      return sums.skip('total');
    }
    if (this.isRemark(row)) return sums.skip('noCounts');
    // Google's totals have no label, or one past the last column, and are not always the sum of the rows.
    const isAboutNothing = !cellAt(row, columns.date) && !cellAt(row, columns.path);
    if (this.kind === 'google-analytics' && isAboutNothing) return sums.skip('total');
    checkWidth(table, row);
    const [views, visitors] = [readCount(table, row, columns.views), readCount(table, row, columns.visitors)];
    if (views === null && visitors === null) return sums.skip('noCounts');
    if (dates && !cellAt(row, columns.date)) {
      if (this.unlabelled || ADDRESS.test(cellAt(row, columns.path))) {
        throw rowRefusal('noDate', table, row, columns.date ?? null);
      }
      this.unlabelled = { row, views: views ?? 0 };
      return;
    }
    const day = dates?.dayOfTotal(row) ?? null;
    if (day !== null && dates?.isFuture(day) && !views && !visitors) return sums.skip('noCounts');
    if (day !== null) dates?.checked(row, day);
    // A total's label may be in any language, so it is also known by its figure.
    const isSum = Boolean(views) && views === this.viewsSoFar;
    if (isSum && (isAboutNothing || this.hasWordsForPage(row))) return sums.skip('total');
    this.viewsSoFar += views ?? 0;
    if (visitors && views === null) sums.notes.add('missingViews');
    if (day !== null && !cellAt(row, columns.path)) sums.addDay(day, views ?? 0, visitors);
    else this.addPage(row, day, views ?? 0, visitors ?? 0);
  }

  private addPage(row: Row, day: number | null, views: number, visitors: number): void {
    const { columns, sums } = this;
    if (cellAt(row, columns.path).includes('\n')) throw rowRefusal('lineBreak', this.table, row, columns.path ?? null);
    const page = columns.pageOf?.(row, views, sums) ?? { address: this.addressIn(row), views };
    if (typeof page === 'string') return sums.skip(page);
    if (!page.address) return sums.skip('noPage');
    sums.addPage(day, page.address, page.views, visitors);
    if (columns.title !== undefined) sums.addTitle(page.address, cellAt(row, columns.title), views);
  }

  /** A footnote. A row of data that was saved with another separator looks much the same, and must not pass as one. */
  private isRemark(row: Row): boolean {
    const [text = '', ...others] = filledCells(row);
    if (text.startsWith('#') && row.cells[0]?.startsWith('#') && !/^#!?\//.test(text)) return true;
    if (others.length) return false;
    if (/^(\d|\/|http).*[,;\t|] ?\d/.test(row.cells[0]?.trim() ?? '') && !parseDate(text)) {
      throw rowRefusal('otherSeparator', this.table, row, null);
    }
    return !cellAt(row, this.columns.views) || (this.columns.views === 0 && parseCount(text) === 'invalid');
  }

  /** Plausible writes no titles or totals, so even an odd page such as `about:blank` is one that it counted. */
  private hasWordsForPage(row: Row): boolean {
    const text = cellAt(row, this.columns.path);
    return this.kind !== 'plausible' && !NO_PAGE.test(text) && !ADDRESS.test(text);
  }

  private addressIn(row: Row): string {
    const { path, onlyPaths } = this.columns;
    const address = cellAt(row, path);
    if (NO_PAGE.test(address)) return '';
    if (onlyPaths && !address.startsWith('/')) throw rowRefusal('notPath', this.table, row, path ?? null);
    if (!this.hasWordsForPage(row)) return address;
    // Google lists the screens of an app among the pages.
    if (this.kind === 'google-analytics') return '';
    throw rowRefusal('notAddress', this.table, row, path ?? null);
  }

  finish(): void {
    if (!this.unlabelled) return;
    const { row, views } = this.unlabelled;
    if (views === this.viewsSoFar) return this.sums.skip('total');
    throw rowRefusal('noDate', this.table, row, this.columns.date ?? null);
  }
}

export function readingOfTotals(kind: ImportKind, table: Table, columns: Columns): Reading {
  const { date, path, views, visitors, title, ...rules } = columns;
  return {
    kind,
    table,
    columns: [date, path, views, visitors, title],
    roles: { date, path, views, visitors, title },
    withRoles: (roles) => readingOfTotals(kind, table, { ...roles, ...rules }),
    async read(batches, sums, calendar) {
      const dates = date === undefined ? undefined : new DateColumn(table, date, calendar);
      const reader = new TotalsReader(kind, table, columns, sums, dates);
      for await (const rows of batches) {
        await dates?.prepare(rows);
        for (const row of rows) reader.read(row);
      }
      reader.finish();
    },
  };
}
