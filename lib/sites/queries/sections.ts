import { entryOf, sum } from '@/lib/common/lists';
import { sortRows } from '@/lib/sites/model/page-order';
import type { Scope } from '@/lib/sites/model/scope';
import { sectionOf } from '@/lib/sites/model/sections';
import type { SectionList } from '@/lib/sites/model/shapes';
import { filteredDays } from '@/lib/sites/store/filtered-days';
import { readPageList, type StoredPageList } from '@/lib/sites/store/pages';
import { readPeriod } from '@/lib/sites/store/period';
import { decodedSearch } from '@/lib/sites/store/search';
import { searchedSection } from './filter';
import { readFigures } from './page-figures';
import { DEFAULT_PAGE_ROWS, listTotals, type ListOptions } from './pages';

/** By first segment. A search such as `/guide/api/*` gives that one section, however deep it lies. */
export async function listSections(scope: Scope, options: Omit<ListOptions, 'unnamed'> = {}): Promise<SectionList> {
  const { offset = 0, limit = DEFAULT_PAGE_ROWS, search = '' } = options;
  const { db, site, filter } = scope;
  const [period, searched] = await Promise.all([readPeriod(scope), searchedSection(db, site, search)]);
  const days = await filteredDays(period, filter);
  const [list, figuresOf] = await Promise.all([
    readPageList(period, site, filter, { within: searched }),
    readFigures(period, filter),
  ]);

  const sections = new Map<string, StoredPageList['rows']>();
  for (const page of list.rows) {
    if (page.path !== null) entryOf(sections, searched?.name ?? sectionOf(page.path), () => []).push(page);
  }
  const part = searched ? '' : decodedSearch(search).toLowerCase();
  const found = [...sections]
    .filter(([name]) => name.toLowerCase().includes(part))
    .map(([name, pages]) => ({
      name,
      views: sum(pages, ({ counts }) => counts.views),
      pages: pages.length,
      ...figuresOf(pages.map(({ hash }) => hash)),
    }));
  const rows = sortRows(found, options);
  return {
    rows: rows.slice(offset, offset + limit),
    totalRows: rows.length,
    nextOffset: offset + limit < rows.length ? offset + limit : null,
    unnamedPagesViews: list.unnamedPagesViews,
    ...(await listTotals(period, filter, days, list)),
  };
}
