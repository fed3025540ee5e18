/** The most-read list that a site shows to its own visitors. */
import { z } from 'zod';
import { localDay } from '@/lib/common/local-time';
import type { SqlReader } from '@/lib/db/database';
import { addressOfPage } from '@/lib/sites/model/page-address';
import type { Site } from '@/lib/sites/model/site';
import { readPeriod } from '@/lib/sites/store/period';
import { readTitledPages } from '@/lib/sites/store/top-pages';

export const TOP_PAGES = { days: 30, maxDays: 366, rows: 10, maxRows: 100 };

export const topPage = z.object({
  path: z.string(),
  title: z.string(),
  views: z.int(),
  href: z.string().optional().describe('What to link to, where that is not `path` itself'),
});
export type TopPage = z.infer<typeof topPage>;

/** Over the `days` that end today. */
export async function listTopPages(
  db: SqlReader,
  site: Site,
  now: number,
  days: number,
  limit: number,
): Promise<TopPage[]> {
  const today = localDay(site, now);
  const period = await readPeriod({ db, site, range: { from: today - days + 1, to: today } });
  return (await readTitledPages(period, limit)).map(({ needsSlash, ...page }) => {
    const href = addressOfPage(page.path, needsSlash);
    return href === page.path ? page : { ...page, href };
  });
}
