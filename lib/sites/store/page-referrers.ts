/** The hosts that sent arrivals to a page or a section. An empty `name` is beyond a day's cap. */
import { z } from 'zod';
import { select } from '@/lib/db/select';
import type { PagesFilter } from '@/lib/sites/model/scope';
import type { LabelScope } from './labels';
import { pagesCondition } from './page-sets';

function rowsOf({ site, range }: LabelScope, pages: PagesFilter): string {
  const days = `"day" BETWEEN ${range.from} AND ${range.to}`;
  return `"PageReferrerDay" WHERE "siteKey" = ${site.key} AND ${days} AND ${pagesCondition(pages)}`;
}

const topHost = z.object({ name: z.string(), count: z.number(), totalRows: z.number(), total: z.number() });

/** Each row also gives the number and the sum of all hosts, whatever the limit. */
export function readPageReferrers(
  scope: LabelScope,
  pages: PagesFilter,
  limit: number,
): Promise<z.output<typeof topHost>[]> {
  return select(
    scope.db,
    topHost,
    `SELECT "host" AS "name", SUM("arrivals") AS "count", COUNT(*) OVER () AS "totalRows", SUM(SUM("arrivals")) OVER () AS "total"
     FROM ${rowsOf(scope, pages)} GROUP BY "host" ORDER BY 2 DESC, "host" LIMIT ?`,
    [limit],
  );
}

const dayCount = z.object({ day: z.number(), count: z.number() });

/** The days that have arrivals, from one host or from all. */
export function readPageReferrerDays(
  scope: LabelScope,
  pages: PagesFilter,
  host?: string,
): Promise<z.output<typeof dayCount>[]> {
  return select(
    scope.db,
    dayCount,
    `SELECT "day", SUM("arrivals") AS "count" FROM ${rowsOf(scope, pages)}
     ${host === undefined ? '' : 'AND "host" = ?'} GROUP BY "day"`,
    host === undefined ? [] : [host],
  );
}
