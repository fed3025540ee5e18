/** The errors whose size the site's own data gives. Nothing here corrects a count. */
import { sum } from '@/lib/common/lists';
import { MANY_PAGES } from '@/lib/protocol/report';
import { FACETS, OTHER_PAGES } from '@/lib/sites/model/facets';
import { countBetween, readHistogram } from './histogram';
import { readPeriod } from './period';
import type { Scope } from '@/lib/sites/model/scope';
import type { Trust } from '@/lib/sites/model/shapes';

const FIRST_LAYER_BITS = 104;
const POSITIONS = 7;

/** The chance that the first layer, holding this many pages, takes a new one for seen. */
function missChance(pages: number): number {
  return (1 - (1 - 1 / FIRST_LAYER_BITS) ** (POSITIONS * pages)) ** POSITIONS;
}

function collisionChance(pages: number): number {
  return pages < 2 ? 0 : -Math.expm1((-pages * (pages - 1)) / 2 / 2 ** 32);
}

export async function siteTrust(scope: Scope): Promise<Trust> {
  const { db, site, range } = scope;
  const period = await readPeriod(scope);
  const inRange = 'WHERE "siteKey" = ? AND "day" BETWEEN ? AND ?';
  const params = [site.key, range.from, range.to];
  const [positions, refusals, [figures]] = await Promise.all([
    readHistogram(period, FACETS.pageOrdinal),
    db.query<Trust['refusals'][number]>(
      `SELECT "reason", SUM("count") AS "count" FROM "RefusalDay" ${inRange} GROUP BY "reason" ORDER BY 2 DESC, 1`,
      params,
    ),
    db.query<{ withoutStorage: number; pages: number; knownCollisions: number }>(
      `SELECT (SELECT COALESCE(SUM("viewsWithoutStorage"), 0) FROM "SiteDay" ${inRange}) AS "withoutStorage",
         (SELECT COUNT(*) FROM "PageTotal" WHERE "siteKey" = ? AND "hash" <> ${OTHER_PAGES}) AS "pages",
         (SELECT COUNT("collidingPath") FROM "PageName" WHERE "siteKey" = ?) AS "knownCollisions"`,
      [...params, site.key, site.key],
    ),
  ]);
  const { withoutStorage = 0, pages = 0, knownCollisions = 0 } = figures ?? {};
  const counted = period.days.filter((day) => !day.imported);
  // An nth page got past a filter of n - 1 pages. For each that did, p / (1 - p) others did not.
  const bloomMisses = sum(positions, ({ code, count }) => {
    const chance = code ? missChance(code - 1) : 0;
    return (count * chance) / (1 - chance);
  });
  return {
    views: sum(counted, (day) => day.views),
    viewsWithoutStorage: site.sendDetail ? withoutStorage : null,
    pageVisitorDays: sum(counted, (day) => day.visitors) + sum(positions, ({ count }) => count),
    bloomMisses: site.sendDetail ? bloomMisses : null,
    bloomMissesIsLowerBound: countBetween(positions, 0) + countBetween(positions, MANY_PAGES) > 0,
    pages,
    collisionChance: collisionChance(pages),
    knownCollisions,
    crawlers: refusals.find(({ reason }) => reason === 'crawler')?.count ?? 0,
    refusals: refusals.filter(({ reason }) => reason !== 'crawler'),
    importedDays: period.days.length - counted.length,
  };
}
