import { addTo, sum } from '@/lib/common/lists';
import type { SqlReader } from '@/lib/db/database';
import { formatHash, hashPage } from '@/lib/protocol/page';
import { typedPage } from '@/lib/sites/model/domains';
import type { DayCounts } from '@/lib/sites/model/days';
import { sortRows, type PageFigures, type PageOrder } from '@/lib/sites/model/page-order';
import { isPagesFilter, type Filter, type Scope } from '@/lib/sites/model/scope';
import type { ListTotals, PageList, PageLookup, PageName } from '@/lib/sites/model/shapes';
import type { Site } from '@/lib/sites/model/site';
import { filteredDays } from '@/lib/sites/store/filtered-days';
import { readMerges } from '@/lib/sites/store/merges';
import { readNames } from '@/lib/sites/store/names';
import { withMergedHashes } from '@/lib/sites/store/page-sets';
import {
  isAnyPageKnown,
  readAllTimeCounts,
  readPageList,
  sumPageViews,
  type PageListOptions,
  type StoredPageList,
} from '@/lib/sites/store/pages';
import { readPeriod, type Period } from '@/lib/sites/store/period';
import { describePages } from './describe-pages';
import { pageFilter, searchedSection } from './filter';
import { readFigures } from './page-figures';

export const MAX_PAGE_ROWS = 100_000;
export const DEFAULT_PAGE_ROWS = 10_000;

export type ListOptions = Partial<PageListOptions> & PageOrder;

/** A site's totals outlive a deleted page, so its views are what the remaining pages fall short by. */
async function unlistedViews(
  period: Period,
  filter: Filter | undefined,
  days: DayCounts[],
  viewsWithPage: number,
): Promise<Pick<PageList, 'deletedPagesViews' | 'unlistedImportedViews'>> {
  const ownDays = period.days.filter((day) => !day.imported);
  const ownWithPage =
    ownDays.length === period.days.length ? viewsWithPage : await sumPageViews({ ...period, days: ownDays }, filter);
  return {
    deletedPagesViews: Math.max(0, sum(days, (day) => (day.imported ? 0 : day.views)) - ownWithPage),
    unlistedImportedViews: Math.max(
      0,
      sum(days, (day) => (day.imported ? day.views : 0)) - Math.max(0, viewsWithPage - ownWithPage),
    ),
  };
}

/** Read `days` before the list, so that a view that arrives in between is not taken for a deleted page's. */
export async function listTotals(
  period: Period,
  filter: Filter | undefined,
  days: DayCounts[],
  list: StoredPageList,
): Promise<ListTotals> {
  return {
    totalViews: sum(days, (day) => day.views),
    importedViews: sum(days, (day) => (day.imported ? day.views : 0)),
    unnamedPages: list.unnamedPages,
    otherPagesViews: list.otherPagesViews,
    ...(await unlistedViews(period, filter, days, list.viewsWithPage)),
  };
}

interface SortedList extends StoredPageList {
  rows: (StoredPageList['rows'][number] & PageFigures)[];
}

async function readSortedList(
  period: Period,
  scope: Scope,
  options: ListOptions & PageListOptions,
): Promise<SortedList> {
  const { db, site, filter } = scope;
  const { search = '', unnamed, offset, limit, sort = 'views', order = 'desc' } = options;
  const within = await searchedSection(db, site, search);
  const matching = { unnamed, within, search: within ? '' : search };
  // The database can cut the usual list short, and only the rows shown then need their other figures.
  const isByViews = sort === 'views' && order === 'desc';
  const list = await readPageList(period, site, filter, isByViews ? { ...matching, offset, limit } : matching);
  const shown = isByViews
    ? await withMergedHashes(
        db,
        site.key,
        list.rows.map(({ hash }) => hash),
      )
    : undefined;
  const figuresOf = await readFigures(period, filter, shown);
  const rows = list.rows.map((row) => ({ ...row, views: row.counts.views, ...figuresOf([row.hash]) }));
  if (isByViews) return { ...list, rows };
  const sorted = sortRows(rows, options);
  return { ...list, rows: sorted.slice(offset, offset + limit), totalRows: sorted.length };
}

export async function listPages(scope: Scope, options: ListOptions = {}): Promise<PageList> {
  const { offset = 0, limit = DEFAULT_PAGE_ROWS } = options;
  const { db, site, filter } = scope;
  const period = await readPeriod(scope);
  const days = await filteredDays(period, filter);
  const list = await readSortedList(period, scope, { ...options, offset, limit });
  const describe = await describePages(
    db,
    site,
    list.rows.map(({ hash }) => hash),
  );
  const merged = new Map<number, number>();
  for (const { intoHash } of await readMerges(db, site.key)) addTo(merged, intoHash, 1);
  const hasVisitors = !filter || isPagesFilter(filter);
  return {
    rows: list.rows.map(({ hash, counts, views, arrivals, reading }) => ({
      ...describe(hash),
      views,
      visitorDays: hasVisitors ? counts.visitors : null,
      arrivals,
      mergedAddresses: merged.get(hash) ?? 0,
      reading,
    })),
    totalRows: list.totalRows,
    nextOffset: offset + limit < list.totalRows ? offset + limit : null,
    ...(await listTotals(period, filter, days, list)),
  };
}

export async function describePage(db: SqlReader, site: Site, hash: number): Promise<PageName> {
  const [name] = await readNames(db, site.key, [hash]);
  return { hash: formatHash(hash), path: name?.path ?? null, collidingPath: name?.collidingPath ?? null };
}

/** Whether it, or an address that is merged with it, has counts or a name. */
export async function isKnownPage(db: SqlReader, site: Site, hash: number): Promise<boolean> {
  return isAnyPageKnown(db, site.key, (await pageFilter(db, site, hash)).hashes);
}

/** The counts of any address, named or not, with those of the addresses that it is merged with. Nothing is stored. */
export async function lookUpPage(scope: Scope, address: string): Promise<PageLookup> {
  const { db, site } = scope;
  const page = typedPage(address, site);
  const hash = hashPage(page);
  const filter = await pageFilter(db, site, hash);
  const [describe, days, allTime] = await Promise.all([
    describePages(db, site, [hash, filter.hash]),
    readPeriod(scope).then((period) => filteredDays(period, filter)),
    readAllTimeCounts(db, site.key, filter.hashes),
  ]);
  return {
    ...describe(hash),
    page,
    mergedAddresses: filter.hash === hash ? filter.hashes.length - 1 : 0,
    mergedInto: filter.hash === hash ? null : describe(filter.hash),
    views: sum(days, (day) => day.views),
    visitorDays: sum(days, (day) => day.visitors),
    allTimeViews: allTime.views,
    allTimeVisitorDays: allTime.visitors,
  };
}
