import { sum } from '@/lib/common/lists';
import type { SqlReader } from '@/lib/db/database';
import { formatHash, hashPage } from '@/lib/protocol/page';
import { typedPage } from '@/lib/sites/model/domains';
import type { Scope } from '@/lib/sites/model/scope';
import type { PageList, PageLookup, PageName } from '@/lib/sites/model/shapes';
import type { Site } from '@/lib/sites/model/site';
import { filteredDays } from '@/lib/sites/store/filtered-days';
import { readNames } from '@/lib/sites/store/names';
import { readAllTimeCounts, readPageList, type PageListOptions } from '@/lib/sites/store/pages';
import { readPeriod } from '@/lib/sites/store/period';

export const MAX_PAGE_ROWS = 100_000;
export const DEFAULT_PAGE_ROWS = 10_000;

export async function listPages(scope: Scope, options: Partial<PageListOptions> = {}): Promise<PageList> {
  const { offset = 0, limit = DEFAULT_PAGE_ROWS } = options;
  const { site, filter } = scope;
  const period = await readPeriod(scope);
  const { rows, totalRows, ...totals } = await readPageList(period, site, filter, { ...options, offset, limit });
  const hasVisitors = !filter || filter.kind === 'page';
  return {
    rows: rows.map(({ hash, path, collidingPath, counts }) => ({
      hash: formatHash(hash),
      path,
      collidingPath,
      views: counts.views,
      visitorDays: hasVisitors ? counts.visitors : null,
    })),
    totalRows,
    nextOffset: offset + limit < totalRows ? offset + limit : null,
    totalViews: sum(await filteredDays(period, filter), (day) => day.views),
    ...totals,
  };
}

export async function describePage(db: SqlReader, site: Site, hash: number): Promise<PageName> {
  const [name] = await readNames(db, site.key, [hash]);
  return { hash: formatHash(hash), path: name?.path ?? null, collidingPath: name?.collidingPath ?? null };
}

/** The counts of any address, named or not. Nothing is stored. */
export async function lookUpPage(scope: Scope, address: string): Promise<PageLookup> {
  const { db, site } = scope;
  const page = typedPage(address, site);
  const hash = hashPage(page);
  const [name, days, allTime] = await Promise.all([
    describePage(db, site, hash),
    readPeriod(scope).then((period) => filteredDays(period, { kind: 'page', hash })),
    readAllTimeCounts(db, site.key, hash),
  ]);
  return {
    ...name,
    page,
    views: sum(days, (day) => day.views),
    visitorDays: sum(days, (day) => day.visitors),
    allTimeViews: allTime.views,
    allTimeVisitorDays: allTime.visitors,
  };
}
