/** Tables of counts by day, by page, or by both: spreadsheets, Google Analytics and most of Plausible. */
import { formatDay } from '@/lib/common/calendar';
import { parseCount, readCount } from '@/lib/transfer/import/counts';
import { DateColumn } from '@/lib/transfer/import/date-column';
import { parseDate } from '@/lib/transfer/import/date-text';
import type { FileSums } from '@/lib/transfer/import/file-sums';
import { rowRefusal } from '@/lib/transfer/import/row-refusals';
import type { DateSpan, ImportKind } from '@/lib/transfer/import/summary';
import { checkWidth } from '@/lib/transfer/import/read-table';
import { cellAt, findColumn, type Row, type Table } from '@/lib/transfer/import/table';
import type { FileFormat, Reading } from './format';

/** As `columnKey` writes them. Where a table has several, the first in the list is used. */
export const COLUMN_NAMES = {
  date: 'date day 日期 统计日期 时间'.split(' '),
  views: 'views pageviews pv pagepv screenpageviews 浏览量pv 浏览量 浏览次数 浏览数 访问量 阅读量'.split(' '),
  visitors: `visitors uniquevisitors uv pageuv visitordays activeusers users totalusers
    访客数uv 访客数 访客 独立访客 活跃用户 活跃用户数 用户 用户数`.split(/\s+/),
  path: `path page url pagepath pageurl pagelocation pagepathandscreenclass pagepathquerystring
    pagepathquerystringandscreenclass 路径 页面 页面url 页面路径 网页路径 网页路径和屏幕类 受访页面 网址`.split(/\s+/),
};

interface Columns {
  date: number | undefined;
  path: number | undefined;
  views: number;
  visitors: number | undefined;
  /** The column's name does not say that it holds pages, so each cell has to. */
  onlyPaths?: boolean;
}

const TOTAL_LABEL =
  /^((grand |sub-?)?totals?|sum|average|mean|overall|all pages|gesamt|summe|[合总總小][计計]|总和|汇总|总数|全部|平均值?)(?=$|[\s:：(（])/i;
/** With a slash, a file's ending or a query, or a bare slug. Other text in a column of pages is a title or a label. */
const ADDRESS = /[/\\]|\.[a-zA-Z]{2,}($|[?#])|^[?#]|^[a-z\d%][a-z\d%_.-]*($|[?#])/;
/** Empty, or such as Google's "(not set)" and "(other)". */
const NO_PAGE = /^(\(.*\))?$/;

export function totalsColumns(table: Table, pathNames = COLUMN_NAMES.path): Columns | undefined {
  const [date, path] = [findColumn(table, COLUMN_NAMES.date), findColumn(table, pathNames)];
  const views = findColumn(table, COLUMN_NAMES.views);
  if (views === undefined || (date ?? path) === undefined) return undefined;
  return { date, path, views, visitors: findColumn(table, COLUMN_NAMES.visitors) };
}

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
    if (views && views === this.viewsSoFar && this.hasWordsForPage(row)) return sums.skip('total');
    this.viewsSoFar += views ?? 0;
    if (visitors && views === null) sums.notes.add('missingViews');

    const address = this.addressIn(row);
    if (address) sums.addPage(day, address, views ?? 0, visitors ?? 0);
    else if (day !== null && !cellAt(row, columns.path)) sums.addDay(day, views ?? 0, visitors);
    else sums.skip('noPage');
  }

  /** A footnote. A row of data that was saved with another separator looks much the same, and must not pass as one. */
  private isRemark(row: Row): boolean {
    const [text = '', ...others] = row.cells.map((cell) => cell.trim()).filter(Boolean);
    if (text.startsWith('#') && row.cells[0]?.startsWith('#') && !/^#!?\//.test(text)) return true;
    if (others.length) return false;
    if (/^(\d|\/|http).*[,;\t|] ?\d/.test(text) && !parseDate(text)) {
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
    if (address.includes('\n')) throw rowRefusal('lineBreak', this.table, row, path ?? null);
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
  return {
    kind,
    table,
    columns: [columns.date, columns.path, columns.views, columns.visitors],
    async read(batches, sums, calendar) {
      const dates = columns.date === undefined ? undefined : new DateColumn(table, columns.date, calendar);
      const reader = new TotalsReader(kind, table, columns, sums, dates);
      // Google puts several tables in one file, each under its own block of comments.
      let isPastTable = false;
      for await (const rows of batches) {
        await dates?.prepare(rows);
        for (const row of rows) {
          if (kind === 'google-analytics' && /^#(\s|$)/.test(row.cells[0] ?? '')) isPastTable = true;
          else if (isPastTable) sums.skip('laterTable');
          else reader.read(row);
        }
      }
      reader.finish();
    },
  };
}

/** `# Start date: 20250101` and `# End date: …`, or `# 20250101-20250131`; the last such lines above the table. */
function statedPeriod(preamble: string): DateSpan | undefined {
  const lines = preamble.split('\n').filter((line) => /^"?#.*(date|日期)|^"?# *\d{8}-\d{8}/i.test(line));
  const written = lines.join(' ').match(/\b\d{4}-?\d\d-?\d\d\b/g) ?? [];
  const [from, to] = written.slice(-2).map((text) => parseDate(text)?.day);
  return from !== undefined && to !== undefined && from <= to
    ? { from: formatDay(from), to: formatDay(to) }
    : undefined;
}

export const totals: FileFormat = (table) => {
  const columns = totalsColumns(table);
  if (!columns) return undefined;
  const period = statedPeriod(table.preamble);
  if (period || table.keys.includes('pagepathandscreenclass')) {
    return { ...readingOfTotals('google-analytics', table, columns), period };
  }
  return readingOfTotals(columns.date === undefined ? 'page-totals' : 'spreadsheet', table, columns);
};
