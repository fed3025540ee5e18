import { z } from 'zod';
import { select } from '@/lib/db/select';
import { numberList } from '@/lib/db/sql-text';
import { FACETS } from '@/lib/sites/model/counters';
import type { DayCounts } from '@/lib/sites/model/days';
import { isPagesFilter, type Filter } from '@/lib/sites/model/scope';
import { pagesCondition } from './page-sets';
import { importedRows, planRows, type Period } from './period';

const filteredDay = z.object({ day: z.number(), views: z.number(), visitors: z.number().default(0) });

/** The queries for the counted and the imported days. */
function filteredDaysSql(period: Period, filter: Filter): string[] {
  const plan = planRows(period, period.range, { rollUps: false });
  const counted = `r WHERE "siteKey" = ${period.siteKey} AND "day" IN ${plan.days}`;
  if (isPagesFilter(filter)) {
    // A reader of three pages is a visitor of each, so all that is known of a section is that it had its busiest page's.
    const visitors = filter.kind === 'page' ? 'SUM(r."visitors")' : 'MAX(r."visitors")';
    return [`FROM "PageDay" ${counted}`, importedRows('ImportPageDay', period.siteKey, plan)].map(
      (from) => `SELECT r."day", SUM(r."views") AS "views", ${visitors} AS "visitors" ${from}
        AND ${pagesCondition(filter)} GROUP BY r."day"`,
    );
  }
  return [`FROM "SiteFacetDay" ${counted}`, importedRows('ImportFacetDay', period.siteKey, plan)].map(
    (from) => `SELECT r."day", SUM("count") AS "views" ${from}
      AND "facet" = ${FACETS[filter.kind].id} AND "code" IN ${numberList(filter.codes)} GROUP BY r."day"`,
  );
}

/** The period's days, with only the filter's views. */
export async function filteredDays(period: Period, filter: Filter | undefined): Promise<DayCounts[]> {
  if (!filter) return period.days;
  const [counted, imported] = await Promise.all(
    filteredDaysSql(period, filter).map(async (sql) => {
      const rows = await select(period.db, filteredDay, sql);
      return new Map(rows.map((row) => [row.day, row]));
    }),
  );
  return period.days.map((row) => {
    const filtered = (row.imported ? imported : counted)?.get(row.day);
    return { ...row, views: 0, visitors: 0, newVisitors: 0, ...filtered };
  });
}
