import { chunksOf } from '@/lib/common/lists';
import type { SqlReader } from '@/lib/db/database';
import { ROWS_PER_STEP } from '@/lib/db/steps';
import { formatHash } from '@/lib/protocol/page';
import type { DescribedPage } from '@/lib/sites/model/shapes';
import type { Site } from '@/lib/sites/model/site';
import { readNames } from '@/lib/sites/store/names';
import { readLiveUrls } from '@/lib/sites/store/title-fetches';
import { readTitles } from '@/lib/sites/store/titles';

/** Reads what a list shows of each of these pages, and resolves to the function that gives it. */
export async function describePages(
  db: SqlReader,
  site: Site,
  hashes: readonly number[],
): Promise<(hash: number) => DescribedPage> {
  const names = new Map<number, { hash: number; path: string; collidingPath: string | null }>();
  for (const some of chunksOf(hashes, ROWS_PER_STEP)) {
    for (const name of await readNames(db, site.key, some)) names.set(name.hash, name);
  }
  const [titles, urls] = await Promise.all([
    readTitles(db, site.key, hashes),
    readLiveUrls(db, site, [...names.values()]),
  ]);
  return (hash) => {
    const { path = null, collidingPath = null } = names.get(hash) ?? {};
    return {
      hash: formatHash(hash),
      path,
      collidingPath,
      title: titles.get(hash) ?? null,
      url: urls.get(hash) ?? null,
    };
  };
}
