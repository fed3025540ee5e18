import { sum } from '@/lib/common/lists';
import type { SqlReader } from '@/lib/db/database';
import { formatHash, hashPage } from '@/lib/protocol/page';
import { typedPage } from '@/lib/sites/model/domains';
import type { DayCounts } from '@/lib/sites/model/days';
import type { Filter, Scope } from '@/lib/sites/model/scope';
import type { PageList, PageLookup, PageName } from '@/lib/sites/model/shapes';
import type { Site } from '@/lib/sites/model/site';
import { filteredDays } from '@/lib/sites/store/filtered-days';
import { readNames } from '@/lib/sites/store/names';
import { readAllTimeCounts, readPageList, sumPageViews, type PageListOptions } from '@/lib/sites/store/pages';
import { readPeriod, type Period } from '@/lib/sites/store/period';
import { readTitles } from '@/lib/sites/store/titles';

export const MAX_PAGE_ROWS = 100_000;
export const DEFAULT_PAGE_ROWS = 10_000;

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

export async function listPages(scope: Scope, options: Partial<PageListOptions> = {}): Promise<PageList> {
  const { offset = 0, limit = DEFAULT_PAGE_ROWS } = options;
  const { site, filter } = scope;
  const period = await readPeriod(scope);
  // Before the pages, so that a view that arrives in between is not taken for a deleted page's.
  const days = await filteredDays(period, filter);
  const { rows, totalRows, viewsWithPage, ...totals } = await readPageList(period, site, filter, {
    ...options,
    offset,
    limit,
  });
  const titles = await readTitles(
    scope.db,
    site.key,
    rows.map(({ hash }) => hash),
  );
  const hasVisitors = !filter || filter.kind === 'page';
  return {
    rows: rows.map(({ hash, path, collidingPath, counts }) => ({
      hash: formatHash(hash),
      path,
      collidingPath,
      views: counts.views,
      visitorDays: hasVisitors ? counts.visitors : null,
      title: titles.get(hash) ?? null,
    })),
    totalRows,
    nextOffset: offset + limit < totalRows ? offset + limit : null,
    totalViews: sum(days, (day) => day.views),
    ...totals,
    ...(await unlistedViews(period, filter, days, viewsWithPage)),
  };
}

export async function describePage(db: SqlReader, site: Site, hash: number): Promise<PageName> {
  const [name] = await readNames(db, site.key, [hash]);
  return { hash: formatHash(hash), path: name?.path ?? null, collidingPath: name?.collidingPath ?? null };
}

/** False for a page that was never counted, imported or named, and for one whose data was deleted. */
export async function isKnownPage(db: SqlReader, site: Site, hash: number): Promise<boolean> {
  const [names, { views, visitors }] = await Promise.all([
    readNames(db, site.key, [hash]),
    readAllTimeCounts(db, site.key, hash),
  ]);
  return names.length > 0 || views + visitors > 0;
}

/** The counts of any address, named or not. Nothing is stored. */
export async function lookUpPage(scope: Scope, address: string): Promise<PageLookup> {
  const { db, site } = scope;
  const page = typedPage(address, site);
  const hash = hashPage(page);
  const [name, days, allTime, titles] = await Promise.all([
    describePage(db, site, hash),
    readPeriod(scope).then((period) => filteredDays(period, { kind: 'page', hash, hashes: [hash] })),
    readAllTimeCounts(db, site.key, hash),
    readTitles(db, site.key, [hash]),
  ]);
  return {
    ...name,
    title: titles.get(hash) ?? null,
    page,
    views: sum(days, (day) => day.views),
    visitorDays: sum(days, (day) => day.visitors),
    allTimeViews: allTime.views,
    allTimeVisitorDays: allTime.visitors,
  };
}
