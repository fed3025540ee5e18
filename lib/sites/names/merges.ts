/** Merging changes how counts are read and none of the counts, so it covers past and later views and can be undone. */
import { limitReached, notFound, RequestError } from '@/lib/common/errors';
import type { Database, SqlTransaction } from '@/lib/db/database';
import { hashPage, parseHash } from '@/lib/protocol/page';
import { typedPage } from '@/lib/sites/model/domains';
import { MAX_MERGES, MAX_MERGES_PER_PAGE } from '@/lib/sites/model/merges';
import type { Site } from '@/lib/sites/model/site';
import { writeSiteStep } from '@/lib/sites/store/lock';
import { addMerge, countMerges, removeMerge } from '@/lib/sites/store/merges';
import { readListedHash, withMergedHashes } from '@/lib/sites/store/page-sets';
import { isAnyPageKnown } from '@/lib/sites/store/pages';
import { namePages } from './page-names';

interface GivenPage {
  text: string;
  hash: number;
  /** Null where only the hash was given. */
  path: string | null;
}

function readPage(text: string, site: Site): GivenPage {
  const hash = parseHash(text);
  if (hash !== null) return { text, hash, path: null };
  const path = typedPage(text, site);
  return { text, hash: hashPage(path), path };
}

/** A typing mistake would otherwise move a page's counts under an address that does not exist. */
async function requireKnown(db: Database, site: Site, { text, hash, path }: GivenPage): Promise<void> {
  if (await isAnyPageKnown(db, site.key, [hash])) return;
  const page = (path ?? text).slice(0, 200);
  const message = `${page} has no views and no name. Check the address, or name the page first.`;
  throw new RequestError(422, 'unknown_page', message, undefined, { page });
}

async function requireRoom(sql: SqlTransaction, siteKey: number, pages: number[]): Promise<void> {
  if ((await withMergedHashes(sql, siteKey, pages)).length - 1 > MAX_MERGES_PER_PAGE) {
    throw limitReached(`At most ${MAX_MERGES_PER_PAGE} addresses can be merged into one page.`, MAX_MERGES_PER_PAGE);
  }
  if ((await countMerges(sql, siteKey)) >= MAX_MERGES) {
    throw limitReached(`A site can have at most ${MAX_MERGES} merged addresses.`, MAX_MERGES);
  }
}

async function mergeHashes(sql: SqlTransaction, siteKey: number, hash: number, parentHash: number): Promise<void> {
  const listedUnder = await readListedHash(sql, siteKey, hash);
  const intoHash = await readListedHash(sql, siteKey, parentHash);
  if (intoHash === hash) throw new RequestError(422, 'same_page', 'These two addresses are one page already.');
  // Asked again, as after a lost reply.
  if (listedUnder === intoHash) return;
  if (listedUnder !== hash) {
    throw new RequestError(409, 'already_merged', 'That address is merged into another page. Undo that first.');
  }
  await requireRoom(sql, siteKey, [hash, intoHash]);
  await addMerge(sql, siteKey, { hash, intoHash, parentHash });
}

/** Each is an address or a hash. An address also names its page. Resolves to the hash of `from`. */
export async function mergePages(db: Database, site: Site, from: string, into: string): Promise<number> {
  const [merged, kept] = [readPage(from, site), readPage(into, site)];
  await requireKnown(db, site, merged);
  await requireKnown(db, site, kept);
  await writeSiteStep(db, site.key, (sql) => mergeHashes(sql, site.key, merged.hash, kept.hash));
  await namePages(
    db,
    site.key,
    [merged, kept].flatMap(({ path }) => path ?? []),
  );
  return merged.hash;
}

export function undoMerge(db: Database, site: Site, hash: number): Promise<void> {
  return writeSiteStep(db, site.key, async (sql) => {
    const intoHash = await readListedHash(sql, site.key, hash);
    if (intoHash === hash) throw notFound('merged address');
    await removeMerge(sql, site.key, hash, intoHash);
  });
}
