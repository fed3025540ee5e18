/** The counts that a site's visible counters and the replies to reports show, without the backlog. Totals include the baseline. */
import type { Database, Lookup, LookupReader } from '@/lib/db/database';
import type { Counts } from '@/lib/protocol/counts';
import { PAGE_BASELINE, SITE_BASELINE } from './baselines';
import { readLastInboxId, usesInbox } from './inbox';

export interface CurrentSite extends Pick<Counts, 'sitePv' | 'siteUv' | 'sitePvToday' | 'siteUvToday'> {
  newPagesToday: number;
  /** The site's own views. They change with every fold, so with `lastBatch` they say where the backlog stands. */
  foldedViews: number;
  /** 0 where the site has no backlog. */
  lastBatch: number;
  /** Those that were added to these counts since they were read from the tables. */
  backlogViews: number;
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
    'COALESCE(total."views", 0)',
    'COALESCE((SELECT MAX("batch") FROM "FacetBacklog" WHERE "siteKey" = asked."siteKey"), 0)',
  ],
  joins: `LEFT JOIN "SiteTotal" total ON total."siteKey" = asked."siteKey"
    LEFT JOIN "${SITE_BASELINE}" baseline ON baseline."siteKey" = asked."siteKey"
    LEFT JOIN "SiteDay" today ON today."siteKey" = asked."siteKey" AND today."day" = asked."day"`,
};

const PAGE_COUNTS = [
  'COALESCE(total."views", 0) + COALESCE(baseline."startViews" + baseline."importedViews", 0)',
  'COALESCE(total."visitorDays", 0) + COALESCE(baseline."startVisitors" + baseline."importedVisitors", 0)',
  'COALESCE(today."views", 0)',
  'COALESCE(today."visitors", 0)',
];

/** What `PAGE_COUNTS` reads, for the page whose hash is in the row `page`. */
function pageCountJoins(page: string): string {
  return `LEFT JOIN "PageTotal" total ON total."siteKey" = asked."siteKey" AND total."hash" = ${page}."hash"
    LEFT JOIN "${PAGE_BASELINE}" baseline ON baseline."siteKey" = asked."siteKey" AND baseline."hash" = ${page}."hash"
    LEFT JOIN "PageDay" today
      ON today."siteKey" = asked."siteKey" AND today."day" = asked."day" AND today."hash" = ${page}."hash"`;
}

/** No real hash is negative. */
const NOT_MERGED = -1;
/** Where a row of CURRENT_PAGE has the page that it is listed under. */
const INTO_HASH = 7;

const CURRENT_PAGE: Lookup = {
  keys: ['siteKey', 'day', 'hash'],
  columns: [
    ...PAGE_COUNTS,
    'COALESCE(total."views", 0)',
    'CASE WHEN named."hash" IS NULL THEN 0 ELSE 1 END',
    'CASE WHEN refused."hash" IS NULL THEN 0 ELSE 1 END',
    `COALESCE(merged."intoHash", ${NOT_MERGED})`,
  ],
  joins: `${pageCountJoins('asked')}
    LEFT JOIN "PageName" named ON named."siteKey" = asked."siteKey" AND named."hash" = asked."hash"
    LEFT JOIN "RefusedName" refused ON refused."siteKey" = asked."siteKey" AND refused."hash" = asked."hash"
    LEFT JOIN "PageMerge" merged ON merged."siteKey" = asked."siteKey" AND merged."hash" = asked."hash"`,
};

/** The counts of all a merged page's addresses together. */
const MERGED_PAGE: Lookup = {
  keys: ['siteKey', 'day', 'intoHash'],
  columns: PAGE_COUNTS.map((count) => `SUM(${count})`),
  joins: `LEFT JOIN "PageMerge" merged ON merged."siteKey" = asked."siteKey" AND merged."intoHash" = asked."intoHash"
    ${pageCountJoins('merged')}`,
};

export async function readCurrentSites(
  sql: LookupReader,
  keys: (readonly [siteKey: number, day: number])[],
): Promise<CurrentSite[]> {
  const rows = await sql.lookUp(CURRENT_SITE, keys);
  return rows.map(
    ([sitePv = 0, siteUv = 0, sitePvToday = 0, siteUvToday = 0, newPagesToday = 0, foldedViews = 0, lastBatch = 0]) => {
      return { sitePv, siteUv, sitePvToday, siteUvToday, newPagesToday, foldedViews, lastBatch, backlogViews: 0 };
    },
  );
}

type PageKey = readonly [siteKey: number, day: number, hash: number];

/** Puts a merged page's counts in place of its address's own. */
async function applyMerges(sql: LookupReader, keys: PageKey[], rows: number[][]): Promise<void> {
  const merged = keys.flatMap(([siteKey, day], index) => {
    const row = rows[index] as number[];
    return row[INTO_HASH] === NOT_MERGED ? [] : [{ row, key: [siteKey, day, row[INTO_HASH] as number] }];
  });
  const sums = await sql.lookUp(
    MERGED_PAGE,
    merged.map(({ key }) => key),
  );
  sums.forEach((counts, index) => merged[index]?.row.splice(0, counts.length, ...counts));
}

export async function readCurrentPages(sql: LookupReader, keys: PageKey[]): Promise<CurrentPage[]> {
  const rows = await sql.lookUp(CURRENT_PAGE, keys);
  if (rows.some((row) => row[INTO_HASH] !== NOT_MERGED)) await applyMerges(sql, keys, rows);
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

/** The eight counts for each of `hashes`, in order. Null where the site may have a backlog, which they would miss. */
export async function readCounts(
  db: Database,
  siteKey: number,
  today: number,
  hashes: readonly number[],
): Promise<Counts[] | null> {
  if (usesInbox(db) && (await readLastInboxId(db))) return null;
  const [[site], pages] = await Promise.all([
    readCurrentSites(db, [[siteKey, today]]),
    readCurrentPages(
      db,
      hashes.map((hash) => [siteKey, today, hash]),
    ),
  ]);
  return site && !site.lastBatch ? pages.map((page) => countsOf(site, page)) : null;
}
