import { entryOf } from '@/lib/common/lists';
import type { SqlTransaction } from '@/lib/db/database';
import type { Counts } from '@/lib/protocol/counts';
import { OTHER_PAGES, type PageView } from '@/lib/sites/model/counters';
import { goalHashes } from '@/lib/sites/model/goals';
import type { Site } from '@/lib/sites/model/site';
import { Tally } from '@/lib/sites/model/tally';
import { countsOf, type CurrentPage } from '@/lib/sites/store/visible-counts';
import type { BatchWriter } from './group-commit';
import { advancePage, advanceSite, type RunningCountsKeeper } from './running-counts';
import { viewOf, type TimedReport } from './view';
import type { SiteSums, SumsWriter } from './write-sums';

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

/** How many of the views, from the first on, come before any of their sites' midnights. */
function lengthWithinOneDay(views: ViewOfSite[]): number {
  const days = new Map<number, number>();
  const end = views.findIndex(({ site, view }) => entryOf(days, site.key, () => view.day) !== view.day);
  return end < 0 ? views.length : end;
}

/** Adds the view to the tally, and to the counts that its reply and those after it show. */
function countView({ tally, counts }: SiteSums, { site, view }: ViewOfSite, newPagesPerDay: number): CountedView {
  const { site: current, pages } = counts;
  const page = pages.get(view.hash) as CurrentPage;
  // A page that the owner has named or made a goal is a real one, so a flood of made-up hashes cannot crowd it out.
  const isNew = !page.isCounted && !page.hasName && !goalHashes(site).has(view.hash);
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

export function createViewWriter(
  newPagesPerDay: number,
  running: RunningCountsKeeper,
  writeSums: SumsWriter,
): BatchWriter<SiteReport, CountedView> {
  async function writeOneDay(sql: SqlTransaction, views: ViewOfSite[]): Promise<CountedView[]> {
    const bySite = new Map<number, SiteSums>();
    const wanted = views.map(({ site, view }) => ({ site, day: view.day, hash: view.hash }));
    for (const counts of (await running.take(sql, wanted)).values()) {
      bySite.set(counts.siteKey, { counts, tally: new Tally(counts.siteKey) });
    }
    const results = views.map((each) => countView(bySite.get(each.site.key) as SiteSums, each, newPagesPerDay));
    await writeSums(sql, [...bySite.values()], views.length);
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
