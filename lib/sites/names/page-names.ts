/** A name is never taken on trust: it is stored under its own hash, so it can only name the page that it is. */
import { RequestError } from '@/lib/common/errors';
import { chunksOf } from '@/lib/common/lists';
import type { Database, SqlTransaction } from '@/lib/db/database';
import { ROWS_PER_STEP } from '@/lib/db/steps';
import { formatHash, hashPage } from '@/lib/protocol/page';
import { typedPage } from '@/lib/sites/model/domains';
import { isStorablePage } from '@/lib/sites/model/page-name';
import type { Site } from '@/lib/sites/model/site';
import { writeSiteStep } from '@/lib/sites/store/lock';
import { addNames, deleteName, noteCollision, readNames, replaceName } from '@/lib/sites/store/names';
import { forgetFetch } from '@/lib/sites/store/title-fetches';

/** Of an address before it is decoded. */
export const MAX_ADDRESS_LENGTH = 8_192;

export interface NamingResult {
  /** Pages that had no name. */
  named: number;
  alreadyNamed: number;
  /** Pages whose hash has another name. */
  collisions: number;
}

async function nameSome(sql: SqlTransaction, siteKey: number, pages: string[], result: NamingResult): Promise<void> {
  const rows = await readNames(sql, siteKey, pages.map(hashPage));
  const names = new Map(rows.map(({ hash, path }) => [hash, path]));
  const added = [];
  const colliding = [];
  for (const page of pages) {
    const hash = hashPage(page);
    const name = names.get(hash);
    if (name === page) result.alreadyNamed++;
    else if (name) colliding.push(page);
    else {
      names.set(hash, page);
      added.push(page);
    }
  }
  await addNames(sql, siteKey, added);
  for (const page of colliding) await noteCollision(sql, siteKey, page);
  result.named += added.length;
  result.collisions += colliding.length;
}

/** Names pages, counted yet or not. They must be normalised already; those that cannot be stored are passed over. */
export async function namePages(db: Database, siteKey: number, pages: Iterable<string>): Promise<NamingResult> {
  const distinct = [...new Set(pages)].filter(isStorablePage);
  const result = { named: 0, alreadyNamed: 0, collisions: 0 };
  for (const some of chunksOf(distinct, ROWS_PER_STEP)) {
    await writeSiteStep(db, siteKey, (sql) => nameSome(sql, siteKey, some, result));
  }
  return result;
}

/** Makes `address` the page's only name. */
export async function correctName(db: Database, site: Site, hash: number, address: string): Promise<void> {
  const normalised = typedPage(address, site);
  // As written too, for a page counted under other `keepParams`, or one that decoding again would change.
  const page = [normalised, address].find((candidate) => hashPage(candidate) === hash && isStorablePage(candidate));
  if (!page) {
    const other = `${normalised.slice(0, 200)} is the page ${formatHash(hashPage(normalised))}`;
    throw new RequestError(
      422,
      'other_page',
      `${other}, not ${formatHash(hash)}. A name must be the page’s own address.`,
    );
  }
  await writeSiteStep(db, site.key, async (sql) => {
    const [before] = await readNames(sql, site.key, [hash]);
    await replaceName(sql, site.key, page);
    if (before?.path !== page) await forgetFetch(sql, site.key, hash);
  });
}

export async function forgetName(db: Database, site: Site, hash: number): Promise<void> {
  await writeSiteStep(db, site.key, (sql) => deleteName(sql, site.key, hash));
}
