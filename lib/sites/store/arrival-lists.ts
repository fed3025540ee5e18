/** Lists of arrivals that stand in for a label's. An empty `name` is beyond a day's cap. */
import { z } from 'zod';
import type { SqlReader } from '@/lib/db/database';
import { select } from '@/lib/db/select';
import type { PagesFilter } from '@/lib/sites/model/scope';
import type { LabelScope } from './labels';
import { pagesCondition } from './page-sets';

/** `rows` is a query with the columns `day`, `name` and `arrivals`. */
export interface ArrivalList {
  db: SqlReader;
  rows: string;
}

function inRange({ site, range }: LabelScope): string {
  return `"siteKey" = ${site.key} AND "day" BETWEEN ${range.from} AND ${range.to}`;
}

/** The hosts that sent arrivals to a page or a section. */
export function pageReferrers(scope: LabelScope, pages: PagesFilter): ArrivalList {
  const rows = `SELECT "day", "host" AS "name", "arrivals" FROM "PageReferrerDay"
    WHERE ${inRange(scope)} AND ${pagesCondition(pages)}`;
  return { db: scope.db, rows };
}

export function campaignArrivals(scope: LabelScope): ArrivalList {
  const rows = `SELECT "day", "name", "arrivals" FROM "ArrivalDay" WHERE ${inRange(scope)} AND "kind" = 'campaign'`;
  return { db: scope.db, rows };
}

const topName = z.object({ name: z.string(), count: z.number(), totalRows: z.number(), total: z.number() });

/** Each row also gives the number and the sum of all names, whatever the limit. */
export function readTopArrivals({ db, rows }: ArrivalList, limit: number): Promise<z.output<typeof topName>[]> {
  return select(
    db,
    topName,
    `SELECT "name", SUM("arrivals") AS "count", COUNT(*) OVER () AS "totalRows", SUM(SUM("arrivals")) OVER () AS "total"
     FROM (${rows}) AS a GROUP BY "name" ORDER BY 2 DESC, "name" LIMIT ?`,
    [limit],
  );
}

const dayCount = z.object({ day: z.number(), count: z.number() });

/** The days that have arrivals, under one name or under all. */
export function readArrivalDays({ db, rows }: ArrivalList, name?: string): Promise<z.output<typeof dayCount>[]> {
  return select(
    db,
    dayCount,
    `SELECT "day", SUM("arrivals") AS "count" FROM (${rows}) AS a
     ${name === undefined ? '' : 'WHERE "name" = ?'} GROUP BY "day"`,
    name === undefined ? [] : [name],
  );
}
