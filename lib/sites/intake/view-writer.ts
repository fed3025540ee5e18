import { entryOf } from '@/lib/common/lists';
import type { SqlTransaction } from '@/lib/db/database';
import type { Counts } from '@/lib/protocol/counts';
import { FIRST_EVER } from '@/lib/protocol/report';
import { isPageVisitor, isSiteVisitor, OTHER_PAGES, type PageView } from '@/lib/sites/model/counters';
import type { Site } from '@/lib/sites/model/site';
import { addToBacklog } from '@/lib/sites/store/backlog';
import { noteFirstDay, Tally, writeTallies } from '@/lib/sites/store/tally';
import {
  countsOf,
  readCurrentPages,
  readCurrentSites,
  type CurrentPage,
  type CurrentSite,
} from '@/lib/sites/store/visible-counts';
import type { BacklogKeeper } from './backlog-keeper';
import type { BatchWriter } from './group-commit';
import { viewOf, type TimedReport } from './view';

export interface SiteReport extends TimedReport {
  site: Site;
}

export interface CountedView {
  /** This view included. Only for a site with `publicCounts`. */
  counts: Counts | undefined;
  wantName: boolean;
  keepArrival: boolean;
}

interface ViewOfSite {
  site: Site;
  view: PageView;
}

/** A batch's views of one site on one day, and the counts that they start from. */
interface SiteBatch {
  site: Site;
  day: number;
  tally: Tally;
  current: CurrentSite;
  pages: Map<number, CurrentPage>;
}

function advanceSite(site: CurrentSite, view: PageView): void {
  site.sitePv++;
  site.sitePvToday++;
  if (view.status === FIRST_EVER) site.siteUv++;
  if (isSiteVisitor(view)) site.siteUvToday++;
  if (view.isNewPage) site.newPagesToday++;
}

function advancePage(page: CurrentPage, view: PageView): void {
  page.isCounted = true;
  page.pagePv++;
  page.pagePvToday++;
  if (!isPageVisitor(view)) return;
  page.pageUv++;
  page.pageUvToday++;
}

/** How many of the views, from the first on, come before any of their sites' midnights. */
function lengthWithinOneDay(views: ViewOfSite[]): number {
  const days = new Map<number, number>();
  const end = views.findIndex(({ site, view }) => entryOf(days, site.key, () => view.day) !== view.day);
  return end < 0 ? views.length : end;
}

/** By site key. Two look-ups serve all the sites and all their pages. */
async function startBatches(sql: SqlTransaction, views: ViewOfSite[]): Promise<Map<number, SiteBatch>> {
  const asked = new Map<number, { site: Site; day: number; hashes: Set<number> }>();
  for (const { site, view } of views) {
    entryOf(asked, site.key, () => ({ site, day: view.day, hashes: new Set<number>() })).hashes.add(view.hash);
  }
  const sites = [...asked.values()];
  const siteKeys = sites.map(({ site, day }) => [site.key, day] as const);
  const pageKeys = sites.flatMap(({ site, day, hashes }) => [...hashes].map((hash) => [site.key, day, hash] as const));
  const [currentSites, currentPages] = await Promise.all([
    readCurrentSites(sql, siteKeys),
    readCurrentPages(sql, pageKeys),
  ]);

  const batches = new Map<number, SiteBatch>();
  sites.forEach(({ site, day }, index) => {
    const current = currentSites[index] as CurrentSite;
    batches.set(site.key, { site, day, tally: new Tally(site.key), current, pages: new Map() });
  });
  pageKeys.forEach(([siteKey, , hash], index) =>
    batches.get(siteKey)?.pages.set(hash, currentPages[index] as CurrentPage),
  );
  return batches;
}

/** Adds the view to the tally, and to the counts that its reply and those after it show. */
function countView(
  { tally, current, pages }: SiteBatch,
  { site, view }: ViewOfSite,
  newPagesPerDay: number,
): CountedView {
  const page = pages.get(view.hash) as CurrentPage;
  // A page that the owner has named is a real one, so a flood of made-up hashes cannot crowd it out.
  const isNew = !page.isCounted && !page.hasName;
  const isOverCap = isNew && current.newPagesToday >= newPagesPerDay;
  if (isOverCap) view.hash = OTHER_PAGES;
  else view.isNewPage = isNew;
  tally.add(view);
  advanceSite(current, view);
  if (!isOverCap) advancePage(page, view);
  return {
    counts: site.publicCounts ? countsOf(current, page) : undefined,
    wantName: site.learnPaths && !page.hasName && !page.isNameRefused && !isOverCap,
    keepArrival: site.arrivalDays > 0,
  };
}

export function createViewWriter(newPagesPerDay: number, backlog: BacklogKeeper): BatchWriter<SiteReport, CountedView> {
  async function writeOneDay(sql: SqlTransaction, views: ViewOfSite[]): Promise<CountedView[]> {
    const bySite = await startBatches(sql, views);
    const batches = [...bySite.values()];
    const startingTheirDay = batches.filter(({ current }) => !current.sitePvToday);
    const results = views.map((each) => countView(bySite.get(each.site.key) as SiteBatch, each, newPagesPerDay));

    const deferrals = batches
      .filter(({ site, tally }) => backlog.defers(site, tally.views))
      .map(({ day, tally }) => addToBacklog(sql, tally, day));
    const tallies = batches.map(({ tally }) => tally);
    await Promise.all([...deferrals, writeTallies(sql, tallies)]);
    for (const { tally } of startingTheirDay) await noteFirstDay(sql, tally);
    return results;
  }

  return async (sql, reports) => {
    const views = reports.map((timed) => ({ site: timed.site, view: viewOf(timed.site, timed) }));
    const results: CountedView[] = [];
    while (results.length < views.length) {
      const rest = views.slice(results.length);
      results.push(...(await writeOneDay(sql, rest.slice(0, lengthWithinOneDay(rest)))));
    }
    return results;
  };
}
