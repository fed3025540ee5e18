/** The sums of reading messages, for the site and for each page. */
import { z } from 'zod';
import { daysOf, monthOf, monthRange, type DayRange } from '@/lib/common/calendar';
import type { Addition, CounterRow, CounterTable } from '@/lib/db/database';
import { select } from '@/lib/db/select';
import { columnList, numberList } from '@/lib/db/sql-text';
import { binOfReading, type Histograms } from '@/lib/sites/model/bins';
import { WHOLE_SITE } from '@/lib/sites/model/counters';
import { READING_SUMS, readingSums } from '@/lib/sites/model/reading';
import type { PagesFilter, Scope } from '@/lib/sites/model/scope';
import type { PageTable } from './months';
import { pagesCondition } from './page-sets';
import type { Period } from './period';

export const PAGE_READING: PageTable = {
  table: 'PageReadingDay',
  monthTable: 'PageReadingMonth',
  counts: READING_SUMS,
};

const SITE_DAY: CounterTable = { name: 'SiteReadingDay', keys: ['siteKey', 'day'], counts: READING_SUMS };
const PAGE_DAY: CounterTable = { name: PAGE_READING.table, keys: ['siteKey', 'day', 'hash'], counts: READING_SUMS };

/** The histograms of each day must hold the bins of reading only. */
export function readingAdditions(siteKey: number, days: ReadonlyMap<number, Histograms>): Addition[] {
  const siteRows: CounterRow[] = [];
  const pageRows: CounterRow[] = [];
  for (const [day, histograms] of days) {
    for (const [hash, bins] of histograms) {
      const sums = READING_SUMS.map((_name, place) => bins.get(binOfReading(place)) ?? 0);
      if (hash === WHOLE_SITE) siteRows.push([siteKey, day, ...sums]);
      else pageRows.push([siteKey, day, hash, ...sums]);
    }
  }
  return [
    { table: SITE_DAY, rows: siteRows },
    { table: PAGE_DAY, rows: pageRows },
  ];
}

const readingDay = readingSums.extend({ day: z.number() });
export type ReadingDay = z.output<typeof readingDay>;

/** The days that have any message, of the whole site or of some pages. */
export function readReadingDays(
  { db, site, range }: Pick<Scope, 'db' | 'site' | 'range'>,
  pages?: PagesFilter,
): Promise<ReadingDay[]> {
  const siteDays = `FROM "${SITE_DAY.name}" WHERE "siteKey" = ${site.key} AND "day" BETWEEN ${range.from} AND ${range.to}`;
  if (!pages) return select(db, readingDay, `SELECT "day", ${columnList(READING_SUMS)} ${siteDays}`);
  const sums = READING_SUMS.map((name) => `SUM("${name}") AS "${name}"`).join(', ');
  // Days are named one by one, so that each page's row is sought and not scanned for.
  return select(
    db,
    readingDay,
    `SELECT "day", ${sums} FROM "${PAGE_DAY.name}"
     WHERE "siteKey" = ${site.key} AND "day" IN (SELECT "day" ${siteDays}) AND ${pagesCondition(pages)} GROUP BY "day"`,
  );
}

function holdsMonth(range: DayRange, month: number): boolean {
  const { from, to } = monthRange(month);
  return from >= range.from && to <= range.to;
}

/** The query for a period's `hash` and `READING_SUMS`, in several rows for each page. `condition` picks the pages. */
export function readingRowsSql({ siteKey, range, rolledMonths }: Period, condition = '1 = 1'): string {
  const months = new Set([...rolledMonths].filter((month) => holdsMonth(range, month)));
  // Not only the days with views, as the last message of a night may be all that the next day has.
  const days = daysOf(range).filter((day) => !months.has(monthOf(day)));
  const rows = (table: string, when: string): string =>
    `SELECT "hash", ${columnList(READING_SUMS)} FROM "${table}" WHERE "siteKey" = ${siteKey} AND ${when} AND ${condition}`;
  return `${rows(PAGE_READING.table, `"day" IN ${numberList(days)}`)}
    UNION ALL ${rows(PAGE_READING.monthTable, `"month" IN ${numberList([...months])}`)}`;
}
