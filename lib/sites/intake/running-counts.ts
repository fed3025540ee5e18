/**
 * The counts that replies show and that the daily cap goes by: the tables' and the backlog's together. While a site has
 * a backlog they are kept from one commit to the next, and checked against the database under the site's lock.
 */
import { LRUCache } from 'lru-cache';
import { entryOf } from '@/lib/common/lists';
import type { SqlTransaction } from '@/lib/db/database';
import { FIRST_EVER } from '@/lib/protocol/report';
import { kindOfBin } from '@/lib/sites/model/bins';
import { isPageVisitor, isSiteVisitor, WHOLE_SITE, type ViewKind } from '@/lib/sites/model/counters';
import type { Site } from '@/lib/sites/model/site';
import type { Tally } from '@/lib/sites/model/tally';
import { readBacklogRows } from '@/lib/sites/store/backlog-rows';
import {
  readCurrentPages,
  readCurrentSites,
  type CurrentPage,
  type CurrentSite,
} from '@/lib/sites/store/visible-counts';
import type { InboxWriter } from './inbox-writer';

/** About 45 MB. Commits fold well before this, but can fall behind. Counts that were dropped are read again. */
const MAX_KEPT_PAGES = 400_000;

/** A page whose counts are wanted, with its site's. */
export interface WantedPage {
  site: Site;
  day: number;
  hash: number;
}

export interface RunningCounts {
  siteKey: number;
  day: number;
  site: CurrentSite;
  /** Every page that has views in the backlog, and others. */
  pages: Map<number, CurrentPage>;
  version: number;
}

export function advanceSite(site: CurrentSite, kind: ViewKind, views = 1, isToday = true): void {
  site.sitePv += views;
  site.backlogViews += views;
  if (kind.status === FIRST_EVER) site.siteUv += views;
  if (!isToday) return;
  site.sitePvToday += views;
  if (isSiteVisitor(kind)) site.siteUvToday += views;
  if (kind.isNewPage) site.newPagesToday += views;
}

export function advancePage(page: CurrentPage, kind: ViewKind, views = 1, isToday = true): void {
  const visitors = isPageVisitor(kind) ? views : 0;
  page.isCounted = true;
  page.pagePv += views;
  page.pageUv += visitors;
  if (!isToday) return;
  page.pagePvToday += views;
  page.pageUvToday += visitors;
}

/** A site of a commit, while its counts are being found. */
interface AskedSite extends Omit<RunningCounts, 'site'> {
  hashes: number[];
  /** At first as they were kept from an earlier commit, if they were. */
  counts: RunningCounts | undefined;
}

/** One look-up serves all the sites. */
async function addMissingPages(sql: SqlTransaction, sites: readonly AskedSite[]): Promise<void> {
  const keys: [siteKey: number, day: number, hash: number][] = [];
  const owners: RunningCounts['pages'][] = [];
  for (const { siteKey, day, hashes, pages } of sites) {
    const missing = hashes.filter((hash) => !pages.has(hash));
    for (const hash of missing.length > 1 ? new Set(missing) : missing) {
      keys.push([siteKey, day, hash]);
      owners.push(pages);
    }
  }
  const found = await readCurrentPages(sql, keys);
  keys.forEach(([, , hash], index) => owners[index]?.set(hash, found[index] as CurrentPage));
}

function advanceBy({ day, site, pages }: RunningCounts, { slots }: Tally): void {
  for (const slot of slots) {
    for (const [hash, bins] of slot.histograms) {
      for (const [bin, views] of bins) {
        const kind = kindOfBin(bin);
        if (!kind) continue;
        if (hash === WHOLE_SITE) advanceSite(site, kind, views, slot.day === day);
        else advancePage(pages.get(hash) as CurrentPage, kind, views, slot.day === day);
      }
    }
  }
}

/** Takes in the rows that another instance has added, or all of them where the counts start anew from the tables. */
async function bringUpToDate(sql: SqlTransaction, asked: AskedSite, stored: CurrentSite): Promise<void> {
  const { siteKey, day, version, pages } = asked;
  const known = asked.counts?.site;
  const wasFolded = known && (known.foldedViews !== stored.foldedViews || known.lastBatch > stored.lastBatch);
  if (wasFolded) pages.clear();
  if (wasFolded || !asked.counts) asked.counts = { siteKey, day, version, pages, site: { ...stored, lastBatch: 0 } };
  const { counts } = asked;
  if (!wasFolded && counts.site.lastBatch === stored.lastBatch) return;

  const backlog = await readBacklogRows(sql, siteKey, counts.site.lastBatch);
  const inBacklog = backlog.slots.flatMap(({ histograms }) => [...histograms.keys()]);
  const hashes = [...asked.hashes, ...inBacklog.filter((hash) => hash !== WHOLE_SITE)];
  await addMissingPages(sql, [{ ...asked, hashes }]);
  advanceBy(counts, backlog);
  counts.site.lastBatch = stored.lastBatch;
}

export interface RunningCountsKeeper {
  /** By site key, each for the day of its first page in `wanted`. The sites must be locked. */
  take(sql: SqlTransaction, wanted: readonly WantedPage[]): Promise<Map<number, RunningCounts>>;
  /** Gives counts back for the next commit. They must hold just what the site's tables and backlog will after this one. */
  keep(counts: RunningCounts): void;
  /** Of how many sites the counts are kept, without those that are taken. */
  size(): number;
}

/** `versionOf` must change when a commit fails, and when the site's names, baselines or merges may have changed. */
export function createRunningCountsKeeper(inbox: InboxWriter, versionOf: (site: Site) => number): RunningCountsKeeper {
  const kept = new LRUCache<number, RunningCounts>({
    maxSize: MAX_KEPT_PAGES,
    sizeCalculation: ({ pages }) => pages.size + 1,
  });

  function recall({ site, day }: WantedPage): AskedSite {
    const version = versionOf(site);
    const found = kept.get(site.key);
    kept.delete(site.key);
    const counts = found?.day === day && found.version === version ? found : undefined;
    return { siteKey: site.key, day, version, pages: counts?.pages ?? new Map(), hashes: [], counts };
  }

  async function take(sql: SqlTransaction, wanted: readonly WantedPage[]): Promise<Map<number, RunningCounts>> {
    const bySite = new Map<number, AskedSite>();
    for (const page of wanted) entryOf(bySite, page.site.key, () => recall(page)).hashes.push(page.hash);
    const sites = [...bySite.values()];
    const toRead = sites.filter(({ counts }) => !counts).map(({ siteKey }) => siteKey);
    await inbox.check(sql, toRead);
    const unsure = sites.filter(({ siteKey }) => !inbox.holds(siteKey));
    const keys = unsure.map(({ siteKey, day }) => [siteKey, day] as const);
    const [stored] = await Promise.all([readCurrentSites(sql, keys), addMissingPages(sql, sites)]);
    await Promise.all(unsure.map((asked, index) => bringUpToDate(sql, asked, stored[index] as CurrentSite)));
    return new Map(sites.map(({ siteKey, counts }) => [siteKey, counts as RunningCounts]));
  }

  return {
    take,
    keep: (counts) => void kept.set(counts.siteKey, counts),
    size: () => kept.size,
  };
}
