/** A name is never taken on trust: it is stored under its own hash, so it can only name the page that it is. */
import { RequestError } from '@/lib/common/errors';
import type { Database, SqlTransaction } from '@/lib/db/database';
import { formatHash, hashPage } from '@/lib/protocol/page';
import { numberList } from '@/lib/sites/queries/period';
import { typedPage } from '@/lib/sites/model/domains';
import type { Site } from '@/lib/sites/model/site';
import { writeSiteStep } from '@/lib/sites/store/lock';

/** Of an address before it is decoded. */
export const MAX_ADDRESS_LENGTH = 8_192;
export const MAX_PAGE_BYTES = 2_048;
const NAMES_PER_STEP = 1_000;

export interface NamingResult {
  /** Pages that had no name. */
  named: number;
  alreadyNamed: number;
  /** Pages whose hash has another name. */
  collisions: number;
}

/** PostgreSQL cannot hold NUL in text. */
export function isStorablePage(page: string): boolean {
  return page.startsWith('/') && !page.includes('\0') && Buffer.byteLength(page) <= MAX_PAGE_BYTES;
}

async function nameSome(sql: SqlTransaction, siteKey: number, pages: string[], result: NamingResult): Promise<void> {
  const rows = await sql.query<{ hash: number; path: string }>(
    `SELECT "hash", "path" FROM "PageName" WHERE "siteKey" = ? AND "hash" IN ${numberList(pages.map(hashPage))}`,
    [siteKey],
  );
  const names = new Map(rows.map(({ hash, path }) => [hash, path]));
  const added = [];
  const colliding = [];
  for (const page of pages) {
    const hash = hashPage(page);
    const name = names.get(hash);
    if (name === page) result.alreadyNamed++;
    else if (name) colliding.push([page, siteKey, hash]);
    else {
      names.set(hash, page);
      added.push([siteKey, hash, page]);
    }
  }
  const values = added.map(() => '(?, ?, ?)').join(', ');
  if (values) await sql.run(`INSERT INTO "PageName" ("siteKey", "hash", "path") VALUES ${values}`, added.flat());
  for (const params of colliding) {
    await sql.run('UPDATE "PageName" SET "collidingPath" = ? WHERE "siteKey" = ? AND "hash" = ?', params);
  }
  result.named += added.length;
  result.collisions += colliding.length;
}

/** Names pages, counted yet or not. They must be normalised already; those that cannot be stored are passed over. */
export async function namePages(db: Database, siteKey: number, pages: Iterable<string>): Promise<NamingResult> {
  const distinct = [...new Set(pages)].filter(isStorablePage);
  const result = { named: 0, alreadyNamed: 0, collisions: 0 };
  for (let start = 0; start < distinct.length; start += NAMES_PER_STEP) {
    await writeSiteStep(db, siteKey, (sql) =>
      nameSome(sql, siteKey, distinct.slice(start, start + NAMES_PER_STEP), result),
    );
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
  await writeSiteStep(db, site.key, (sql) =>
    sql.run(
      `INSERT INTO "PageName" ("siteKey", "hash", "path") VALUES (?, ?, ?)
       ON CONFLICT ("siteKey", "hash") DO UPDATE SET "path" = excluded."path", "collidingPath" = NULL`,
      [site.key, hash, page],
    ),
  );
}

export async function forgetName(db: Database, site: Site, hash: number): Promise<void> {
  await writeSiteStep(db, site.key, (sql) =>
    sql.run('DELETE FROM "PageName" WHERE "siteKey" = ? AND "hash" = ?', [site.key, hash]),
  );
}
