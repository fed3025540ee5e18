import type { Lookup, LookupReader } from '@/lib/db/database';
import type { Counts } from '@/lib/protocol/counts';

/** Where a site stands on one day. Totals include starting counts and imports. */
export interface SiteStanding extends Pick<Counts, 'sitePv' | 'siteUv' | 'sitePvToday' | 'siteUvToday'> {
  newPagesToday: number;
}

export interface PageStanding extends Pick<Counts, 'pagePv' | 'pageUv' | 'pagePvToday' | 'pageUvToday'> {
  isCounted: boolean;
  hasName: boolean;
}

const SITE_STANDING: Lookup = {
  keys: ['siteKey', 'day'],
  columns: [
    'COALESCE(total."views", 0) + COALESCE(carried."startViews" + carried."importedViews", 0)',
    'COALESCE(total."visitors", 0) + COALESCE(carried."startVisitors" + carried."importedVisitors", 0)',
    'COALESCE(today."views", 0)',
    'COALESCE(today."visitors", 0)',
    'COALESCE(today."newPages", 0)',
  ],
  joins: `LEFT JOIN "SiteTotal" total ON total."siteKey" = asked."siteKey"
    LEFT JOIN "SiteCarried" carried ON carried."siteKey" = asked."siteKey"
    LEFT JOIN "SiteDay" today ON today."siteKey" = asked."siteKey" AND today."day" = asked."day"`,
};

const PAGE_STANDING: Lookup = {
  keys: ['siteKey', 'day', 'hash'],
  columns: [
    'COALESCE(total."views", 0) + COALESCE(carried."startViews" + carried."importedViews", 0)',
    'COALESCE(total."visitorDays", 0) + COALESCE(carried."startVisitors" + carried."importedVisitors", 0)',
    'COALESCE(today."views", 0)',
    'COALESCE(today."visitors", 0)',
    'COALESCE(total."views", 0)',
    'CASE WHEN named."hash" IS NULL THEN 0 ELSE 1 END',
  ],
  joins: `LEFT JOIN "PageTotal" total ON total."siteKey" = asked."siteKey" AND total."hash" = asked."hash"
    LEFT JOIN "PageCarried" carried ON carried."siteKey" = asked."siteKey" AND carried."hash" = asked."hash"
    LEFT JOIN "PageName" named ON named."siteKey" = asked."siteKey" AND named."hash" = asked."hash"
    LEFT JOIN "PageDay" today
      ON today."siteKey" = asked."siteKey" AND today."day" = asked."day" AND today."hash" = asked."hash"`,
};

export async function readSiteStandings(
  sql: LookupReader,
  keys: (readonly [siteKey: number, day: number])[],
): Promise<SiteStanding[]> {
  const rows = await sql.lookUp<[number, number, number, number, number]>(SITE_STANDING, keys);
  return rows.map(([sitePv, siteUv, sitePvToday, siteUvToday, newPagesToday]) => {
    return { sitePv, siteUv, sitePvToday, siteUvToday, newPagesToday };
  });
}

export async function readPageStandings(
  sql: LookupReader,
  keys: (readonly [siteKey: number, day: number, hash: number])[],
): Promise<PageStanding[]> {
  const rows = await sql.lookUp<[number, number, number, number, number, number]>(PAGE_STANDING, keys);
  return rows.map(([pagePv, pageUv, pagePvToday, pageUvToday, ownViews, named]) => {
    return { pagePv, pageUv, pagePvToday, pageUvToday, isCounted: ownViews > 0, hasName: named > 0 };
  });
}

export function countsOf({ sitePv, siteUv, sitePvToday, siteUvToday }: SiteStanding, page: PageStanding): Counts {
  const { pagePv, pageUv, pagePvToday, pageUvToday } = page;
  return { sitePv, siteUv, pagePv, pageUv, sitePvToday, siteUvToday, pagePvToday, pageUvToday };
}

/** The eight counts for each of `hashes`, in order, without counting. */
export async function readCounts(
  db: LookupReader,
  siteKey: number,
  today: number,
  hashes: readonly number[],
): Promise<Counts[]> {
  const [[site], pages] = await Promise.all([
    readSiteStandings(db, [[siteKey, today]]),
    readPageStandings(
      db,
      hashes.map((hash) => [siteKey, today, hash]),
    ),
  ]);
  return pages.map((page) => countsOf(site as SiteStanding, page));
}
