import { localTime } from '@/lib/common/calendar';
import type { SqlTransaction } from '@/lib/db/database';
import type { Counts } from '@/lib/protocol/counts';
import { FIRST_EVER, FIRST_TODAY, NEW_PAGE, type Report, type Status } from '@/lib/protocol/report';
import { OTHER_PAGES } from '@/lib/sites/model/facets';
import type { Site } from '@/lib/sites/model/site';
import { addToBacklog } from '@/lib/sites/store/backlog';
import type { BacklogKeeper } from './backlog-keeper';
import {
  countsOf,
  readPageStandings,
  readSiteStandings,
  type PageStanding,
  type SiteStanding,
} from '@/lib/sites/store/visible-counts';
import type { BatchWriter } from './group-commit';
import { entryOf, noteFirstDay, Tally, writeTallies } from './tally';

export interface View {
  site: Site;
  report: Report;
  time: number;
}

export interface CountedView {
  /** This view included. Only for a site with `publicCounts`. */
  counts: Counts | undefined;
  wantName: boolean;
}

/** A batch's views of one site on one day. */
interface SiteBatch {
  day: number;
  tally: Tally;
  /** Where each page is in the list of standings. */
  pages: Map<number, number>;
  index: number;
  views: number;
}

function advanceSite(site: SiteStanding, status: Status): void {
  site.sitePv++;
  site.sitePvToday++;
  if (status === FIRST_EVER) site.siteUv++;
  if (status <= FIRST_TODAY) site.siteUvToday++;
}

function advancePage(page: PageStanding, status: Status): void {
  page.isCounted = true;
  page.pagePv++;
  page.pagePvToday++;
  if (status > NEW_PAGE) return;
  page.pageUv++;
  page.pageUvToday++;
}

function dayOf({ site, time }: View): number {
  return localTime(time, site.timeZone).day;
}

/** How many of the views, from the first on, come before any of their sites' midnights. */
function lengthWithinOneDay(views: View[]): number {
  const days = new Map<number, number>();
  const end = views.findIndex((view) => entryOf(days, view.site.key, () => dayOf(view)) !== dayOf(view));
  return end < 0 ? views.length : end;
}

/** Reads where the sites and pages stand, plays the views through that for their replies, and writes the sums. */
async function writeOneDay(
  sql: SqlTransaction,
  views: View[],
  newPagesPerDay: number,
  backlog: BacklogKeeper,
): Promise<CountedView[]> {
  const batches = new Map<number, SiteBatch>();
  const pageKeys: [number, number, number][] = [];
  for (const view of views) {
    const { site, report } = view;
    const { day, pages } = entryOf(batches, site.key, () => {
      return { day: dayOf(view), tally: new Tally(site), pages: new Map(), index: batches.size, views: 0 };
    });
    entryOf(pages, report.pageHash, () => pageKeys.push([site.key, day, report.pageHash]) - 1);
  }
  const siteKeys = [...batches].map(([siteKey, { day }]) => [siteKey, day] as const);
  const [sites, pages] = await Promise.all([readSiteStandings(sql, siteKeys), readPageStandings(sql, pageKeys)]);
  const startingTheirDay = [...batches.values()].filter(({ index }) => !sites[index]?.sitePvToday);

  const results = views.map(({ site, report, time }) => {
    const batch = batches.get(site.key) as SiteBatch;
    const standing = sites[batch.index] as SiteStanding;
    const page = pages[batch.pages.get(report.pageHash) as number] as PageStanding;
    // A page that the owner has named is a real one, so a flood of made-up hashes cannot crowd it out.
    const isNew = !page.isCounted && !page.hasName;
    const isOverCap = isNew && standing.newPagesToday >= newPagesPerDay;
    if (isNew && !isOverCap) {
      standing.newPagesToday++;
      batch.tally.addNewPage(batch.day);
    }
    batch.views++;
    batch.tally.add(report, time, isOverCap ? OTHER_PAGES : report.pageHash);
    advanceSite(standing, report.status);
    if (!isOverCap) advancePage(page, report.status);
    return {
      counts: site.publicCounts ? countsOf(standing, page) : undefined,
      wantName: site.learnPaths && !page.hasName && !isOverCap,
    };
  });

  const deferrals = [...batches.values()]
    .filter(({ tally, views }) => backlog.defers(tally.site, views))
    .map(({ tally, day }) => addToBacklog(sql, tally.site.key, day, tally.takeFacets(day)));
  const tallies = [...batches.values()].map(({ tally }) => tally);
  await Promise.all([...deferrals, writeTallies(sql, tallies)]);
  for (const { tally } of startingTheirDay) await noteFirstDay(sql, tally);
  return results;
}

export function createViewWriter(newPagesPerDay: number, backlog: BacklogKeeper): BatchWriter<View, CountedView> {
  return async (sql, views) => {
    const results: CountedView[] = [];
    while (results.length < views.length) {
      const rest = views.slice(results.length);
      results.push(...(await writeOneDay(sql, rest.slice(0, lengthWithinOneDay(rest)), newPagesPerDay, backlog)));
    }
    return results;
  };
}
