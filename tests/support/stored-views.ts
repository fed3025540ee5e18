import { openDatabase } from '@/lib/server/open-database';
import { readSettings, type Environment } from '@/lib/server/settings';
import { foldBacklogs } from '@/lib/sites/store/backlog';

const SUMS = {
  SiteTotal: 'SUM("views") FROM "SiteTotal"',
  SiteDay: 'SUM("views") FROM "SiteDay"',
  SiteHour: 'SUM("views") FROM "SiteHour"',
  SiteFacetDay: 'SUM("count") FROM "SiteFacetDay" WHERE "facet" = 1',
  PageTotal: 'SUM("views") FROM "PageTotal"',
  PageDay: 'SUM("views") FROM "PageDay"',
  PageFacets: `SUM("views") FROM (SELECT "views" FROM "PageFacetDay" WHERE "facet" = 1
    UNION ALL SELECT "views" FROM "PageFacetMonth" WHERE "facet" = 1) AS "both"`,
};

/** The views of all sites, read from the database of a server with these settings. Throws if its tables disagree. */
export async function storedViews(env: Environment) {
  const db = await openDatabase(readSettings(env));
  await foldBacklogs(db);
  const columns = Object.entries(SUMS).map(([table, sum]) => `COALESCE((SELECT ${sum}), 0) AS "${table}"`);
  const [sums = {}] = await db.query(`SELECT ${columns.join(', ')}`).finally(() => db.close());
  if (new Set(Object.values(sums)).size !== 1) throw new Error(`The tables disagree: ${JSON.stringify(sums)}`);
  return sums.SiteTotal as number;
}
