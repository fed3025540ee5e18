import { findDateColumn, hasCountColumn } from '@/lib/transfer/import/column-names';
import { HeldMap } from '@/lib/transfer/import/held-map';
import { rowRefusal } from '@/lib/transfer/import/row-refusals';
import { cellAt, findColumn, type Table } from '@/lib/transfer/import/table';
import type { FileFormat } from './format';
import { ADDRESS, readingOfTotals, type Columns } from './totals-reader';

/** Elsewhere `time` is a time, so a table with further columns must have one of these. */
const OWN_COLUMNS = ['objectid', 'id', 'title', 'createdat', 'updatedat', 'created', 'updated', 'reaction0'];
/** Hexo's Fluid theme keeps the site's own counts among those of its pages. */
const SITE_COUNT = /^site-[pu]v$/;
/** September 2001, in Unix seconds. */
const LEAST_TIMESTAMP = 1e9;

/** Two first views at once make two rows for an address. Waline and Twikoo then raise both, so they must not be added. */
function pageReader(table: Table, path: number, time: number): Columns['pageOf'] {
  const largest = new HeldMap<string, number>();
  return (row, views, sums) => {
    if (views >= LEAST_TIMESTAMP) throw rowRefusal('timeForCount', table, row, time);
    const address = cellAt(row, path);
    if (SITE_COUNT.test(address)) return 'total';
    if (!ADDRESS.test(address)) return 'noPage';
    const earlier = largest.get(address);
    if (earlier !== undefined) sums.notes.add('repeatedPages');
    largest.set(address, Math.max(views, earlier ?? 0), address);
    return { address, views: Math.max(0, views - (earlier ?? 0)) };
  };
}

/** The counter table of LeanCloud, Waline and Twikoo: a row for each page, with its views under `time`. */
export const blogCounter: FileFormat = (table) => {
  const [path, views] = [findColumn(table, ['url', 'target']), findColumn(table, ['time'])];
  if (path === undefined || views === undefined) return undefined;
  if (hasCountColumn(table) || findDateColumn(table) !== undefined) return undefined;
  if (table.keys.filter(Boolean).length > 2 && findColumn(table, OWN_COLUMNS) === undefined) return undefined;
  const title = findColumn(table, ['title']);
  return readingOfTotals('blog-counter', table, { path, views, title, pageOf: pageReader(table, path, views) });
};
