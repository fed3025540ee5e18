import type { Dimension } from '@/lib/sites/model/counters';
import { readCount } from '@/lib/transfer/import/counts';
import { cellAt, findColumn, type Table } from '@/lib/transfer/import/table';
import { datedRowReader } from './dated-rows';
import type { FileFormat, Reading } from './format';
import { totalsColumns } from './totals';
import { readingOfTotals } from './totals-reader';

const FACET_COLUMNS: [Dimension, string[]][] = [
  ['source', ['referrer', 'source']],
  ['browser', ['browser']],
  ['os', ['operatingsystem']],
];
/** Tables by these also have dates and views, which would count every view once more. */
const OTHER_DIMENSIONS = ['entrypage', 'exitpage', 'country', 'device', 'name', 'property'];

function readingOfFacet(table: Table, date: number, dimension: Dimension, names: string[]): Reading {
  const nameColumns = names.map((name) => findColumn(table, [name]));
  // Older exports have no views in these tables. A visit is at least one.
  const views = findColumn(table, ['pageviews', 'visits', 'visitors']);
  return {
    kind: 'plausible',
    table,
    columns: [date, ...nameColumns, views],
    read: datedRowReader(table, date, 'dayOfTotal', (row, day, sums) => {
      const cells = nameColumns.map((column) => cellAt(row, column));
      sums.addFacet(day, dimension, cells, readCount(table, row, views) ?? 0);
    }),
  };
}

/** The full export: `imported_visitors_….csv` and its siblings, each by day. */
export const plausible: FileFormat = (table) => {
  const has = (name: string): boolean => table.keys.includes(name);
  const date = findColumn(table, ['date']);
  const hasItsColumns =
    has('visitors') && ((has('bounces') && has('visitduration')) || (has('hostname') && has('page')));
  if (date === undefined || !(hasItsColumns || /^imported_/i.test(table.member.name))) return undefined;
  if (OTHER_DIMENSIONS.some(has)) return 'unused';
  const facet = FACET_COLUMNS.find(([, names]) => names.some(has));
  if (facet) return readingOfFacet(table, date, ...facet);
  const columns = totalsColumns(table);
  return columns && readingOfTotals('plausible', table, columns);
};

/** The dashboard's download: `visitors.csv` by day, `pages.csv` without dates, and lists that count only visitors. */
export const plausibleDashboard: FileFormat = (table) => {
  const has = (name: string): boolean => table.keys.includes(name);
  const file = table.member.name.toLowerCase();
  if (!has('visitors') || !has('pageviews')) return undefined;
  if (has('date')) {
    const columns = totalsColumns(table);
    const isItsFile = file === 'visitors.csv' || (has('bouncerate') && has('visitduration'));
    return columns && isItsFile ? readingOfTotals('plausible-dashboard', table, columns) : undefined;
  }
  if (!has('name')) return undefined;
  const columns = totalsColumns(table, ['name']);
  const isOtherList = /^(entry_|exit_|sources|referrers|utm_|browser|operating_|devices|countries|channels)/.test(file);
  return columns && !isOtherList
    ? readingOfTotals('plausible-dashboard', table, { ...columns, onlyPaths: true })
    : 'unused';
};
