import type { SqlReader } from '@/lib/db/database';
import { hashPage } from '@/lib/protocol/page';
import type { Merge } from '@/lib/sites/model/merges';
import type { Site } from '@/lib/sites/model/site';
import { readMerges } from '@/lib/sites/store/merges';
import { isAnyPageKnown } from '@/lib/sites/store/pages';
import { describePages } from './describe-pages';
import { pageFilter } from './filter';

/** Those into one listed page, or all of the site's. */
export async function listMerges(db: SqlReader, site: Site, intoHash?: number): Promise<Merge[]> {
  const rows = await readMerges(db, site.key, intoHash);
  const describe = await describePages(db, site, [...new Set(rows.flatMap((row) => [row.hash, row.intoHash]))]);
  return rows.map((row) => ({ from: describe(row.hash), into: describe(row.intoHash) }));
}

const HTML_ENDING = /\.html?$/;

/** The page's address with or without `.html`, or in lower case, if that is a known page and merged with no other. */
export async function findTwin(db: SqlReader, site: Site, path: string): Promise<string | null> {
  const twins = [HTML_ENDING.test(path) ? path.replace(HTML_ENDING, '') : `${path}.html`, path.toLowerCase()];
  for (const twin of twins.filter((other) => other !== path)) {
    const { hashes } = await pageFilter(db, site, hashPage(twin));
    if (hashes.length === 1 && (await isAnyPageKnown(db, site.key, hashes))) return twin;
  }
  return null;
}
