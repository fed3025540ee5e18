/**
 * Sums a month's daily rows into the monthly tables. Each step replaces or moves its rows, so the work can be repeated, cut
 * short or done by two instances at once. The month is marked last, with the views it had before the first step:
 * after a write in between, the mark does not match and queries go on reading the days.
 */
import { daysOf, monthOf, monthRange } from '@/lib/common/calendar';
import type { Database } from '@/lib/db/database';
import { dayNumber } from '@/lib/protocol/day';
import { foldBacklogs } from '@/lib/sites/store/backlog';
import { FACETS, OTHER_PAGES } from '@/lib/sites/model/facets';
import { numberList } from '@/lib/sites/queries/period';
import { RETURN_COLUMNS } from '@/lib/sites/queries/returns';
import type { Site } from '@/lib/sites/model/site';
import { writeSiteStep } from '@/lib/sites/store/lock';
import { packPageFacets } from '@/lib/sites/store/page-facets';

/** Daily rows that one transaction sums: about 20 ms of work. */
const ROWS_PER_STEP = 15_000;
const HASH_END = 2 ** 32;

interface Month {
  db: Database;
  siteKey: number;
  month: number;
  /** The condition for the month's daily rows. */
  daily: string;
}

/** `select` gives `columns`, summed from the daily rows that `part` picks. */
function replace(
  { db, siteKey, month }: Month,
  table: string,
  part: string,
  columns: string,
  select: string,
): Promise<void> {
  return writeSiteStep(db, siteKey, async (sql) => {
    await sql.run(`DELETE FROM "${table}" WHERE "siteKey" = ${siteKey} AND "month" = ${month} AND ${part}`);
    await sql.run(`INSERT INTO "${table}" ("siteKey", "month", ${columns}) SELECT ${siteKey}, ${month}, ${select}`);
  });
}

async function rollUpFacets(month: Month): Promise<void> {
  const facets = `"facet" IN ${numberList(Object.values(FACETS))}`;
  await replace(
    month,
    'SiteFacetMonth',
    facets,
    '"facet", "code", "count"',
    `"facet", "code", SUM("count") FROM "SiteFacetDay" WHERE ${month.daily} AND ${facets} GROUP BY "facet", "code"`,
  );
  await replace(
    month,
    'SiteReturnMonth',
    '1 = 1',
    '"lastDay", "dated", "undated"',
    `"lastDay", SUM("dated"), SUM("undated") FROM (
       SELECT ${RETURN_COLUMNS} FROM "SiteFacetDay" WHERE ${month.daily} AND "facet" = ${FACETS.daysSinceLastVisit}
     ) AS "returns" WHERE "lastDay" < ${monthRange(month.month).from} OR "undated" > 0 GROUP BY "lastDay"`,
  );
}

/** Conditions that divide the month's daily rows into steps. Hashes are spread evenly, so the steps are about equal. */
async function hashStretches({ db, daily }: Month, table: string): Promise<string[]> {
  const [counted] = await db.query<{ rows: number }>(`SELECT COUNT(*) AS "rows" FROM "${table}" WHERE ${daily}`);
  const steps = Math.max(1, Math.ceil((counted?.rows ?? 0) / ROWS_PER_STEP));
  const stretch = Math.ceil((HASH_END - OTHER_PAGES) / steps);
  return Array.from({ length: steps }, (_, step) => OTHER_PAGES + step * stretch).map(
    (from) => `"hash" BETWEEN ${from} AND ${from + stretch - 1}`,
  );
}

async function rollUpPages(month: Month): Promise<void> {
  const { db, siteKey, daily } = month;
  for (const part of await hashStretches(month, 'PageDay')) {
    const sums = `"hash", SUM("views"), SUM("visitors") FROM "PageDay" WHERE ${daily} AND ${part} GROUP BY "hash"`;
    await replace(month, 'PageMonth', part, '"hash", "views", "visitors"', sums);
  }
  for (const part of await hashStretches(month, 'PageFacetDay')) {
    await writeSiteStep(db, siteKey, (sql) => packPageFacets(sql, month.month, `${daily} AND ${part}`));
  }
}

async function rollUpMonth(db: Database, siteKey: number, number: number, views: number): Promise<void> {
  const daily = `"siteKey" = ${siteKey} AND "day" IN ${numberList(daysOf(monthRange(number)))}`;
  const month = { db, siteKey, month: number, daily };
  await foldBacklogs(db, siteKey);
  await rollUpFacets(month);
  await rollUpPages(month);
  await replace(month, 'RolledMonth', '1 = 1', '"views"', String(views));
}

/** Rolls up each of the site's closed months that has no roll-up, or has been written to since. */
export async function rollUpSite(db: Database, site: Site, now: number): Promise<void> {
  const openMonthStart = monthRange(monthOf(dayNumber(now, site.timeZone))).from;
  const [days, rolled] = await Promise.all([
    db.query<{ day: number; views: number }>('SELECT "day", "views" FROM "SiteDay" WHERE "siteKey" = ? AND "day" < ?', [
      site.key,
      openMonthStart,
    ]),
    db.query<{ month: number; views: number }>('SELECT "month", "views" FROM "RolledMonth" WHERE "siteKey" = ?', [
      site.key,
    ]),
  ]);
  const due = new Map<number, number>();
  for (const { day, views } of days) due.set(monthOf(day), views + (due.get(monthOf(day)) ?? 0));
  for (const { month, views } of rolled) if (due.get(month) === views) due.delete(month);
  for (const [month, views] of due) await rollUpMonth(db, site.key, month, views);
}
