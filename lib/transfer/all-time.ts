/** Pages as their visible counters show them. Totals without dates and typed counts are in no range of days. */
import { z } from 'zod';
import type { SqlReader } from '@/lib/db/database';
import { formatHash } from '@/lib/protocol/page';
import { counterValue } from '@/lib/sites/model/baseline';
import { OTHER_PAGES } from '@/lib/sites/model/counters';
import { pageName } from '@/lib/sites/model/shapes';
import type { Site } from '@/lib/sites/model/site';
import {
  countPagesWithTotals,
  listPageCounters,
  listPagesWithTotals,
  readPageCounters,
  type PageCounters,
} from '@/lib/sites/store/all-time';
import { readTitles } from '@/lib/sites/store/titles';

const SHOWN_TOTALS = 100;

export const counterParts = z.object({
  own: z.int().describe('Counted by Footfall itself.'),
  importedDays: z.int().describe('What imported days give.'),
  importedTotals: z.int().describe('What imported totals without dates give.'),
  typed: z.int().describe('The starting count; 0 where none is typed.'),
  replacedTotals: z.int().describe('The part of `importedTotals` that the starting count replaces.'),
});

export const allTimePage = pageName.pick({ hash: true, path: true, collidingPath: true }).extend({
  views: z.int().describe('What the page’s counter shows.'),
  visitorDays: z.int(),
  title: z.string().nullable(),
  viewParts: counterParts,
});
type AllTimePage = z.output<typeof allTimePage>;

export const allTimePages = z.object({
  rows: z.array(allTimePage),
  nextOffset: z.int().nullable(),
  otherPagesViews: z.int().describe('Views of pages beyond the daily cap on new pages'),
});

async function describePages(db: SqlReader, site: Site, pages: PageCounters[]): Promise<AllTimePage[]> {
  const hashes = pages.map(({ hash }) => hash);
  const titles = await readTitles(db, site.key, hashes);
  return pages.map(({ hash, counters: { views, visitors }, ...names }) => ({
    ...names,
    hash: formatHash(hash),
    views: counterValue(views),
    visitorDays: counterValue(visitors),
    title: titles.get(hash) ?? null,
    viewParts: views,
  }));
}

export async function listAllTimePages(
  db: SqlReader,
  site: Site,
  { offset, limit }: { offset: number; limit: number },
): Promise<z.output<typeof allTimePages>> {
  const pages = await listPageCounters(db, site.key, offset, limit + 1);
  return {
    rows: await describePages(db, site, pages.slice(0, limit)),
    nextOffset: pages.length > limit ? offset + limit : null,
    otherPagesViews: (await readPageCounters(db, site.key, OTHER_PAGES)).views.own,
  };
}

export interface ImportedTotals {
  pages: number;
  largest: AllTimePage[];
}

export async function readImportedTotals(db: SqlReader, site: Site): Promise<ImportedTotals> {
  return {
    pages: await countPagesWithTotals(db, site.key),
    largest: await describePages(db, site, await listPagesWithTotals(db, site.key, SHOWN_TOTALS)),
  };
}
