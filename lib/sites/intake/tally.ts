import { localTime } from '@/lib/common/calendar';
import { MS_PER_MINUTE } from '@/lib/common/clock';
import type { Addition, CounterRow, SqlTransaction } from '@/lib/db/database';
import { FIRST_EVER, FIRST_TODAY, NEW_PAGE, NO_STORAGE, SEEN_PAGE, type Report } from '@/lib/protocol/report';
import { FACETS } from '@/lib/sites/model/facets';
import type { Site } from '@/lib/sites/model/site';
import { COUNTER_TABLES } from './counter-tables';

/** Counts by `facet * 256 + code`. */
type Histograms = Map<number, number>;

/** In a FacetSum, in place of a page's hash. */
export const WHOLE_SITE = -2;
export type FacetSum = [hash: number, bin: number, count: number];

interface PageSums {
  views: number;
  visitors: number;
}

interface SiteSums extends PageSums {
  newVisitors: number;
}

interface DaySums {
  viewsWithoutStorage: number;
  newPages: number;
  hours: Map<number, SiteSums>;
  facets: Histograms;
  pages: Map<number, PageSums & { facets: Histograms }>;
}

type Rows = Record<keyof typeof COUNTER_TABLES, CounterRow[]>;

const noPageSums = (): PageSums => ({ views: 0, visitors: 0 });
const noSiteSums = (): SiteSums => ({ views: 0, visitors: 0, newVisitors: 0 });
const noPage = (): PageSums & { facets: Histograms } => ({ views: 0, visitors: 0, facets: new Map() });
const noDay = (): DaySums => ({
  viewsWithoutStorage: 0,
  newPages: 0,
  hours: new Map(),
  facets: new Map(),
  pages: new Map(),
});

export function entryOf<Key, Value>(map: Map<Key, Value>, key: Key, create: () => Value): Value {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = create()));
  return value;
}

function countIn(histograms: Histograms, facet: number, code: number): void {
  const key = facet * 256 + code;
  histograms.set(key, (histograms.get(key) ?? 0) + 1);
}

function countDimensions(histograms: Histograms, report: Report): void {
  countIn(histograms, FACETS.source, report.source);
  countIn(histograms, FACETS.browser, report.browser);
  countIn(histograms, FACETS.os, report.os);
}

function addTo(sums: SiteSums, { views, visitors, newVisitors }: SiteSums): void {
  sums.views += views;
  sums.visitors += visitors;
  sums.newVisitors += newVisitors;
}

/** One site's reports, summed in memory into the rows that they add to. */
export class Tally {
  private readonly days = new Map<number, DaySums>();
  private readonly minutes = new Map<number, number>();

  /** Reports before `liveSince` are left out of the live count. */
  constructor(
    readonly site: Site,
    private readonly liveSince = 0,
  ) {}

  get firstDay(): number {
    return Math.min(...this.days.keys());
  }

  /** `hash` is the page that it counts under. */
  add(report: Report, time: number, hash = report.pageHash): void {
    const { status } = report;
    // A script cached from before the setting changed may still send one.
    const detail = this.site.sendDetail ? report.detail : 0;
    const { day, hour } = localTime(time, this.site.timeZone);
    const sums = entryOf(this.days, day, noDay);

    const hourSums = entryOf(sums.hours, hour, noSiteSums);
    hourSums.views++;
    if (status <= FIRST_TODAY) hourSums.visitors++;
    if (status === FIRST_EVER) hourSums.newVisitors++;
    if (status === SEEN_PAGE && detail === NO_STORAGE) sums.viewsWithoutStorage++;

    countDimensions(sums.facets, report);
    if (status === FIRST_TODAY) countIn(sums.facets, FACETS.daysSinceLastVisit, detail);
    if (status === NEW_PAGE) countIn(sums.facets, FACETS.pageOrdinal, detail);
    countIn(sums.facets, FACETS.timeToFirstByte, report.timeToFirstByte);
    countIn(sums.facets, FACETS.loadTime, report.loadTime);

    const page = entryOf(sums.pages, hash, noPage);
    page.views++;
    if (status <= NEW_PAGE) page.visitors++;
    countDimensions(page.facets, report);

    const minute = Math.floor(time / MS_PER_MINUTE);
    if (time >= this.liveSince) this.minutes.set(minute, (this.minutes.get(minute) ?? 0) + 1);
  }

  addNewPage(day: number): void {
    entryOf(this.days, day, noDay).newPages++;
  }

  /** Takes a day's histograms out of the tally, for the backlog. */
  takeFacets(day: number): FacetSum[] {
    const { facets, pages } = entryOf(this.days, day, noDay);
    const sums: FacetSum[] = [];
    const take = (hash: number, histograms: Histograms): void => {
      histograms.forEach((count, bin) => sums.push([hash, bin, count]));
      histograms.clear();
    };
    take(WHOLE_SITE, facets);
    pages.forEach((page, hash) => take(hash, page.facets));
    return sums;
  }

  appendRows(rows: Rows): void {
    const { key } = this.site;
    const total = noSiteSums();
    const pageTotals = new Map<number, PageSums>();
    for (const [day, { viewsWithoutStorage, newPages, hours, facets, pages }] of this.days) {
      const sums = noSiteSums();
      for (const [hour, hourSums] of hours) {
        rows.siteHour.push([key, day, hour, hourSums.views, hourSums.visitors, hourSums.newVisitors]);
        addTo(sums, hourSums);
      }
      rows.siteDay.push([key, day, sums.views, sums.visitors, sums.newVisitors, viewsWithoutStorage, newPages]);
      addTo(total, sums);
      for (const [bin, count] of facets) rows.siteFacetDay.push([key, bin >> 8, day, bin & 255, count]);
      for (const [hash, page] of pages) {
        rows.pageDay.push([key, day, hash, page.views, page.visitors]);
        for (const [bin, views] of page.facets) rows.pageFacetDay.push([key, day, hash, bin >> 8, bin & 255, views]);
        const pageTotal = entryOf(pageTotals, hash, noPageSums);
        pageTotal.views += page.views;
        pageTotal.visitors += page.visitors;
      }
    }
    rows.siteTotal.push([key, total.views, total.newVisitors]);
    for (const [hash, { views, visitors }] of pageTotals) rows.pageTotal.push([key, hash, views, visitors]);
    for (const [minute, views] of this.minutes) rows.siteMinute.push([key, minute, views]);
  }
}

/** The sites must be locked. */
export async function writeTallies(sql: SqlTransaction, tallies: Iterable<Tally>): Promise<void> {
  const names = Object.keys(COUNTER_TABLES) as (keyof Rows)[];
  const rows = Object.fromEntries(names.map((name) => [name, [] as CounterRow[]])) as Rows;
  for (const tally of tallies) tally.appendRows(rows);
  await sql.addAll(names.map((name): Addition => ({ table: COUNTER_TABLES[name], rows: rows[name] })));
}

export async function noteFirstDay(sql: SqlTransaction, { site, firstDay }: Tally): Promise<void> {
  await sql.run(
    'UPDATE "SiteTotal" SET "firstDay" = ? WHERE "siteKey" = ? AND ("firstDay" IS NULL OR "firstDay" > ?)',
    [firstDay, site.key, firstDay],
  );
}
