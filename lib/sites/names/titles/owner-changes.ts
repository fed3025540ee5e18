/** What the owner can do about titles. */
import { notFound, RequestError } from '@/lib/common/errors';
import { requireUnchanged, type Expected } from '@/lib/common/unchanged';
import type { Database, SqlReader, SqlTransaction } from '@/lib/db/database';
import type { Site } from '@/lib/sites/model/site';
import { ownOrigin } from '@/lib/sites/model/site-origins';
import type { PageTitle } from '@/lib/sites/model/titles';
import { writeSiteStep } from '@/lib/sites/store/lock';
import { readNames } from '@/lib/sites/store/names';
import { makeDue, restoreFetchedTitle, stopFetchingPage } from '@/lib/sites/store/title-fetches';
import { changeSource, readSource } from '@/lib/sites/store/title-sources';
import { dropTitle, findTitle, putTitle } from '@/lib/sites/store/titles';

export async function describeTitle(db: SqlReader, site: Site, hash: number): Promise<PageTitle> {
  const stored = await findTitle(db, site.key, hash);
  return { title: stored?.title ?? null, titleOrigin: stored?.origin ?? null };
}

/** The next best takes its place. A fetched one stays away until that page is asked for again. */
async function removeTitle(sql: SqlTransaction, site: Site, hash: number, { titleOrigin }: PageTitle): Promise<void> {
  if (!titleOrigin) return;
  await dropTitle(sql, site.key, hash, titleOrigin);
  if (titleOrigin === 'typed') await restoreFetchedTitle(sql, site.key, hash);
  if (titleOrigin === 'fetched') await stopFetchingPage(sql, site.key, hash);
}

/** Null removes the title that the page shows. */
export function changeTitle(
  db: Database,
  site: Site,
  hash: number,
  title: string | null,
  expected?: Expected,
): Promise<void> {
  return writeSiteStep(db, site.key, async (sql) => {
    const before = await describeTitle(sql, site, hash);
    requireUnchanged(before, { title }, expected);
    await (title === null ? removeTitle(sql, site, hash, before) : putTitle(sql, site.key, hash, title, 'typed'));
  });
}

/** `address` may lack its scheme. Null goes back to trying the usual ones. */
export async function changeAddress(
  db: Database,
  site: Site,
  address: string | null,
  expected?: Expected,
): Promise<void> {
  const typedOrigin = address && ownOrigin(site, address.includes('://') ? address : `https://${address}`);
  if (typedOrigin === undefined) {
    const message =
      'The address must start with http:// or https://, and be on the site’s domain or one of its aliases.';
    throw new RequestError(422, 'other_site', message);
  }
  await writeSiteStep(db, site.key, async (sql) => {
    requireUnchanged({ address: (await readSource(sql, site)).typedOrigin }, { address: typedOrigin }, expected);
    await changeSource(sql, site.key, { typedOrigin });
    await makeDue(sql, site.key, 'failed');
  });
}

/** Ends any pause, and leaves the pages to the job's next round, so that asking often cannot flood the site. */
export async function fetchSoon(db: Database, site: Site, pages: number | 'failed' | 'all'): Promise<void> {
  if (!site.fetchTitles) {
    throw new RequestError(409, 'titles_off', 'This site does not fetch titles. Turn on `fetchTitles` first.');
  }
  if (typeof pages === 'number' && !(await readNames(db, site.key, [pages])).length) throw notFound('named page');
  await writeSiteStep(db, site.key, async (sql) => {
    await changeSource(sql, site.key, { problem: null, failures: 0, retryAt: 0, surveyedAt: 0 });
    await makeDue(sql, site.key, pages);
  });
}
