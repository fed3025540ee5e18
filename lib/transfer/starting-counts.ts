/** Typed numbers that visible counters start from. They belong to no day. */
import { z } from 'zod';
import { RequestError } from '@/lib/common/errors';
import { requireUnchanged, type Expected } from '@/lib/common/unchanged';
import type { Database, SqlReader, SqlTransaction } from '@/lib/db/database';
import { formatHash, hashPage } from '@/lib/protocol/page';
import { typedCountsOf, withTypedCounts, type TypedCounts } from '@/lib/sites/model/baseline';
import { typedPage } from '@/lib/sites/model/domains';
import type { Site } from '@/lib/sites/model/site';
import { namePages } from '@/lib/sites/names/page-names';
import {
  findOutdatedRevision,
  lockBaseline,
  nextRevision,
  readPageBaselines,
  readSiteBaselines,
  writePageBaselines,
  writeSiteBaselines,
} from '@/lib/sites/store/baselines';
import { replaceSiteTotals } from '@/lib/sites/store/imports';
import { countOtherPageStarts, readPageStarts, readSiteStart } from '@/lib/sites/store/starting-counts';
import { recountBaseline } from './import/recount';
import { MAX_COUNT, MAX_TYPED_PAGES } from './limits';

const count = z.number().int().min(0).max(MAX_COUNT);
export const startingPair = z.object({ views: count, visitors: count });

/** An archive may hold more than can be typed. */
const storedPair = z.object({ views: z.int(), visitors: z.int() });

export const startingCounts = storedPair.extend({
  rows: z.array(z.object({ hash: z.string(), path: z.string().nullable(), ...storedPair.shape })),
});
export type StartingCounts = z.output<typeof startingCounts>;

export async function readStartingCounts(db: SqlReader, { key }: Site): Promise<StartingCounts> {
  const rows = (await readPageStarts(db, key)).map((page) => ({ ...page, hash: formatHash(page.hash) }));
  return { ...(await readSiteStart(db, key)), rows };
}

export async function setSiteStart(
  db: Database,
  { key }: Site,
  changes: Partial<TypedCounts>,
  expected?: Expected,
): Promise<void> {
  await db.transaction(async (sql) => {
    await lockBaseline(sql, key);
    const before = await readSiteBaselines(sql, key);
    requireUnchanged(typedCountsOf(before), changes, expected);
    const counts = { ...typedCountsOf(before), ...changes };
    await writeSiteBaselines(sql, key, withTypedCounts(before, counts));
    if (Boolean(before.views.typed) === Boolean(counts.views)) return;
    await replaceSiteTotals(sql, key, counts.views > 0);
    // A recount that is under way has read the imports as they were.
    if (await findOutdatedRevision(sql, key)) await nextRevision(sql, key);
  });
  await recountBaseline(db, key);
}

async function writePageStart(
  sql: SqlTransaction,
  siteKey: number,
  hash: number,
  counts: TypedCounts,
  expected?: Expected,
): Promise<void> {
  await lockBaseline(sql, siteKey);
  if ((counts.views || counts.visitors) && (await countOtherPageStarts(sql, siteKey, hash)) >= MAX_TYPED_PAGES) {
    const message = `Starting counts can be typed for ${MAX_TYPED_PAGES} pages. Import a table for more.`;
    throw new RequestError(400, 'invalid_request', message, undefined, {
      cause: 'tooManyTypedPages',
      max: MAX_TYPED_PAGES,
    });
  }
  const before = await readPageBaselines(sql, siteKey, hash);
  requireUnchanged(typedCountsOf(before), counts, expected);
  await writePageBaselines(sql, siteKey, [hash, hash], new Map([[hash, withTypedCounts(before, counts)]]));
}

export async function setPageStart(
  db: Database,
  site: Site,
  address: string,
  counts: TypedCounts,
  expected?: Expected,
): Promise<void> {
  const page = typedPage(address, site);
  await db.transaction((sql) => writePageStart(sql, site.key, hashPage(page), counts, expected));
  if (counts.views || counts.visitors) await namePages(db, site.key, [page]);
}

export function clearPageStart(db: Database, { key }: Site, hash: number): Promise<void> {
  return db.transaction((sql) => writePageStart(sql, key, hash, { views: 0, visitors: 0 }));
}
