/** Writes a closed month's sums. Each step replaces or moves its rows, so it can be repeated. */
import { daysOf, monthRange } from '@/lib/common/calendar';
import type { Database } from '@/lib/db/database';
import { selectTotal } from '@/lib/db/select';
import { columnList, numberList } from '@/lib/db/sql-text';
import { FACETS, HASH_END, OTHER_PAGES, type Counter } from '@/lib/sites/model/counters';
import { writeSiteStep } from './lock';
import { packPageFacets } from './page-facets';
import { RETURN_COLUMNS } from './returns';

/** Daily rows that one transaction sums: about 20 ms of work. */
const ROWS_PER_SUM = 15_000;

/** All that a facet's byte can hold, as not every facet comes from a report. */
const FACET_IDS = Array.from({ length: 256 }, (_, id) => id);

export interface SiteMonth {
  db: Database;
  siteKey: number;
  month: number;
}

/** The condition for the month's daily rows. */
function dailyRows({ siteKey, month }: SiteMonth): string {
  return `"siteKey" = ${siteKey} AND "day" IN ${numberList(daysOf(monthRange(month)))}`;
}

/** `sums` gives `columns`, summed from the daily rows that `part` picks. */
function replace(
  { db, siteKey, month }: SiteMonth,
  table: string,
  part: string,
  columns: string,
  sums: string,
): Promise<void> {
  return writeSiteStep(db, siteKey, async (sql) => {
    await sql.run(`DELETE FROM "${table}" WHERE "siteKey" = ${siteKey} AND "month" = ${month} AND ${part}`);
    await sql.run(`INSERT INTO "${table}" ("siteKey", "month", ${columns}) SELECT ${siteKey}, ${month}, ${sums}`);
  });
}

export async function sumFacets(month: SiteMonth): Promise<void> {
  // Named one by one, as the facet comes before the day in the table's key.
  const facets = `"facet" IN ${numberList(FACET_IDS)}`;
  await replace(
    month,
    'SiteFacetMonth',
    facets,
    '"facet", "code", "count"',
    `"facet", "code", SUM("count") FROM "SiteFacetDay" WHERE ${dailyRows(month)} AND ${facets} GROUP BY "facet", "code"`,
  );
}

export async function sumReturns(month: SiteMonth): Promise<void> {
  await replace(
    month,
    'SiteReturnMonth',
    '1 = 1',
    '"lastDay", "dated", "undated"',
    `"lastDay", SUM("dated"), SUM("undated") FROM (
       SELECT ${RETURN_COLUMNS} FROM "SiteFacetDay" WHERE ${dailyRows(month)} AND "facet" = ${FACETS.daysSinceLastVisit.id}
     ) AS "returns" WHERE "lastDay" < ${monthRange(month.month).from} OR "undated" > 0 GROUP BY "lastDay"`,
  );
}

/** Conditions that divide the month's daily rows into steps. Hashes are spread evenly, so the steps are about equal. */
async function hashStretches(month: SiteMonth, table: string): Promise<string[]> {
  const rows = await selectTotal(month.db, `SELECT COUNT(*) FROM "${table}" WHERE ${dailyRows(month)}`);
  const steps = Math.max(1, Math.ceil(rows / ROWS_PER_SUM));
  const stretch = Math.ceil((HASH_END - OTHER_PAGES) / steps);
  return Array.from({ length: steps }, (_, step) => OTHER_PAGES + step * stretch).map(
    (from) => `"hash" BETWEEN ${from} AND ${from + stretch - 1}`,
  );
}

/** A table of counts by day and page, and the one with the same counts that its closed months are summed into. */
export interface PageTable {
  table: string;
  monthTable: string;
  counts: readonly string[];
}

export async function sumPageTable(month: SiteMonth, { table, monthTable, counts }: PageTable): Promise<void> {
  const totals = counts.map((name) => `SUM("${name}")`).join(', ');
  for (const part of await hashStretches(month, table)) {
    const sums = `"hash", ${totals} FROM "${table}" WHERE ${dailyRows(month)} AND ${part} GROUP BY "hash"`;
    await replace(month, monthTable, part, columnList(['hash', ...counts]), sums);
  }
}

export async function sumCounter(month: SiteMonth, { table, counts, monthTable }: Counter): Promise<void> {
  if (monthTable) await sumPageTable(month, { table, monthTable, counts: Object.keys(counts) });
}

export async function movePageFacets(month: SiteMonth): Promise<void> {
  for (const part of await hashStretches(month, 'PageFacetDay')) {
    await writeSiteStep(month.db, month.siteKey, (sql) =>
      packPageFacets(sql, month.month, `${dailyRows(month)} AND ${part}`),
    );
  }
}

export function noteRolledUp(month: SiteMonth, views: number): Promise<void> {
  return replace(month, 'RolledMonth', '1 = 1', '"views"', String(views));
}
