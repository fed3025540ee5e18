/** The counts that a site's visible counters and the replies to reports show. Totals include the baseline. */
import type { Lookup, LookupReader } from '@/lib/db/database';
import type { Counts } from '@/lib/protocol/counts';
import { PAGE_BASELINE, SITE_BASELINE } from './baselines';

export interface CurrentSite extends Pick<Counts, 'sitePv' | 'siteUv' | 'sitePvToday' | 'siteUvToday'> {
  newPagesToday: number;
}

export interface CurrentPage extends Pick<Counts, 'pagePv' | 'pageUv' | 'pagePvToday' | 'pageUvToday'> {
  isCounted: boolean;
  hasName: boolean;
  isNameRefused: boolean;
}

const CURRENT_SITE: Lookup = {
  keys: ['siteKey', 'day'],
  columns: [
    'COALESCE(total."views", 0) + COALESCE(baseline."startViews" + baseline."importedViews", 0)',
    'COALESCE(total."visitors", 0) + COALESCE(baseline."startVisitors" + baseline."importedVisitors", 0)',
    'COALESCE(today."views", 0)',
    'COALESCE(today."visitors", 0)',
    'COALESCE(today."newPages", 0)',
  ],
  joins: `LEFT JOIN "SiteTotal" total ON total."siteKey" = asked."siteKey"
    LEFT JOIN "${SITE_BASELINE}" baseline ON baseline."siteKey" = asked."siteKey"
    LEFT JOIN "SiteDay" today ON today."siteKey" = asked."siteKey" AND today."day" = asked."day"`,
};

const CURRENT_PAGE: Lookup = {
  keys: ['siteKey', 'day', 'hash'],
  columns: [
    'COALESCE(total."views", 0) + COALESCE(baseline."startViews" + baseline."importedViews", 0)',
    'COALESCE(total."visitorDays", 0) + COALESCE(baseline."startVisitors" + baseline."importedVisitors", 0)',
    'COALESCE(today."views", 0)',
    'COALESCE(today."visitors", 0)',
    'COALESCE(total."views", 0)',
    'CASE WHEN named."hash" IS NULL THEN 0 ELSE 1 END',
    'CASE WHEN refused."hash" IS NULL THEN 0 ELSE 1 END',
  ],
  joins: `LEFT JOIN "PageTotal" total ON total."siteKey" = asked."siteKey" AND total."hash" = asked."hash"
    LEFT JOIN "${PAGE_BASELINE}" baseline ON baseline."siteKey" = asked."siteKey" AND baseline."hash" = asked."hash"
    LEFT JOIN "PageName" named ON named."siteKey" = asked."siteKey" AND named."hash" = asked."hash"
    LEFT JOIN "RefusedName" refused ON refused."siteKey" = asked."siteKey" AND refused."hash" = asked."hash"
    LEFT JOIN "PageDay" today
      ON today."siteKey" = asked."siteKey" AND today."day" = asked."day" AND today."hash" = asked."hash"`,
};

export async function readCurrentSites(
  sql: LookupReader,
  keys: (readonly [siteKey: number, day: number])[],
): Promise<CurrentSite[]> {
  const rows = await sql.lookUp(CURRENT_SITE, keys);
  return rows.map(([sitePv = 0, siteUv = 0, sitePvToday = 0, siteUvToday = 0, newPagesToday = 0]) => {
    return { sitePv, siteUv, sitePvToday, siteUvToday, newPagesToday };
  });
}

export async function readCurrentPages(
  sql: LookupReader,
  keys: (readonly [siteKey: number, day: number, hash: number])[],
): Promise<CurrentPage[]> {
  const rows = await sql.lookUp(CURRENT_PAGE, keys);
  return rows.map(
    ([pagePv = 0, pageUv = 0, pagePvToday = 0, pageUvToday = 0, ownViews = 0, named = 0, refused = 0]) => ({
      pagePv,
      pageUv,
      pagePvToday,
      pageUvToday,
      isCounted: ownViews > 0,
      hasName: named > 0,
      isNameRefused: refused > 0,
    }),
  );
}

export function countsOf({ sitePv, siteUv, sitePvToday, siteUvToday }: CurrentSite, page: CurrentPage): Counts {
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
    readCurrentSites(db, [[siteKey, today]]),
    readCurrentPages(
      db,
      hashes.map((hash) => [siteKey, today, hash]),
    ),
  ]);
  return pages.map((page) => countsOf(site as CurrentSite, page));
}
