/** Typed numbers that visible counters start from. They belong to no day. */
import { z } from 'zod';
import { invalid } from '@/lib/common/errors';
import type { Database, SqlReader, SqlTransaction } from '@/lib/db/database';
import { formatHash, hashPage } from '@/lib/protocol/page';
import { typedPage } from '@/lib/sites/model/domains';
import type { Site } from '@/lib/sites/model/site';
import { namePages } from '@/lib/sites/names/page-names';
import { nextRevision } from '@/lib/sites/store/baselines';
import { appliedImports, changeImport } from '@/lib/sites/store/imports';
import {
  clearPageStart,
  countOtherPageStarts,
  readPageStarts,
  readSiteStart,
  writePageStart,
  writeSiteStart,
  type TypedCounts,
} from '@/lib/sites/store/starting-counts';
import { toRecord } from './import/records';
import { recountBaseline } from './import/recount';
import { MAX_COUNT, MAX_TYPED_PAGES } from './limits';

const count = z.number().int().min(0).max(MAX_COUNT);
export const startingPair = z.object({ views: count, visitors: count });

export const startingCounts = startingPair.extend({
  rows: z.array(z.object({ hash: z.string(), path: z.string().nullable(), ...startingPair.shape })),
});
export type StartingCounts = z.output<typeof startingCounts>;

export async function readStartingCounts(db: SqlReader, { key }: Site): Promise<StartingCounts> {
  const rows = (await readPageStarts(db, key)).map((page) => ({ ...page, hash: formatHash(page.hash) }));
  return { ...(await readSiteStart(db, key)), rows };
}

/** A footer's total holds the views of its pages, so a table of those that was imported first stops adding to it. */
async function coverPageTotals(sql: SqlTransaction, siteKey: number): Promise<void> {
  await nextRevision(sql, siteKey);
  for (const row of await appliedImports(sql, siteKey)) {
    if (toRecord(row).summary?.kind !== 'page-totals') continue;
    await changeImport(sql, row.key, { countsForSite: 0 });
  }
}

export async function setSiteStart(db: Database, { key }: Site, counts: TypedCounts): Promise<void> {
  await db.transaction(async (sql) => {
    const before = await readSiteStart(sql, key);
    if (counts.views && !before.views) await coverPageTotals(sql, key);
    await writeSiteStart(sql, key, counts);
  });
  await recountBaseline(db, key);
}

export async function setPageStart(db: Database, site: Site, address: string, counts: TypedCounts): Promise<void> {
  const page = typedPage(address, site);
  const hash = hashPage(page);
  if (!counts.views && !counts.visitors) return clearPageStart(db, site, hash);
  await db.transaction(async (sql) => {
    if ((await countOtherPageStarts(sql, site.key, hash)) >= MAX_TYPED_PAGES) {
      throw invalid(`Starting counts can be typed for ${MAX_TYPED_PAGES} pages. Import a table for more.`);
    }
    await writePageStart(sql, site.key, hash, counts);
  });
  await namePages(db, site.key, [page]);
}
