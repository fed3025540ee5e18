/** Which rows of a table by page a filter takes, and under which page they are listed. */
import { z } from 'zod';
import type { SqlReader } from '@/lib/db/database';
import { select, selectNumbers } from '@/lib/db/select';
import { numberList } from '@/lib/db/sql-text';
import { isInSection } from '@/lib/sites/model/sections';

/** Up to this many pages, seeking each on each day costs less than reading the days whole. */
const MAX_SOUGHT_PAGES = 200;

/** The condition for the rows of a page or section filter. Without one, it takes every row. */
export function pagesCondition(pages: { hashes: readonly number[] } | undefined, column = '"hash"'): string {
  if (!pages) return '1 = 1';
  // The sum keeps the column out of the index.
  return `${column}${pages.hashes.length > MAX_SOUGHT_PAGES ? ' + 0' : ''} IN ${numberList(pages.hashes)}`;
}

/**
 * Sums the `counts` of the query `rows` into one row for each listed page, as `hash`, and each value of `keys`. The
 * rows of merged addresses go to the page that they were merged into.
 */
export function sumByPageSql(
  siteKey: number,
  rows: string,
  counts: readonly string[],
  keys: readonly string[] = [],
): string {
  const listed = 'COALESCE(m."intoHash", s."hash")';
  const kept = keys.map((key) => `, s."${key}"`).join('');
  const sums = counts.map((name) => `SUM(s."${name}") AS "${name}"`).join(', ');
  // Summed first, so that a merge is looked for once a page and not once a day.
  return `SELECT ${listed} AS "hash"${kept}, ${sums}
    FROM (SELECT s."hash"${kept}, ${sums} FROM (${rows}) AS s GROUP BY s."hash"${kept}) AS s
    LEFT JOIN "PageMerge" m ON m."siteKey" = ${siteKey} AND m."hash" = s."hash" GROUP BY ${listed}${kept}`;
}

/** The page that an address is listed under: itself, unless it was merged. */
export async function readListedHash(db: SqlReader, siteKey: number, hash: number): Promise<number> {
  const text = 'SELECT "intoHash" FROM "PageMerge" WHERE "siteKey" = ? AND "hash" = ?';
  const [listed = hash] = await selectNumbers(db, text, [siteKey, hash]);
  return listed;
}

/** Listed pages, with the addresses that were merged into them. */
export async function withMergedHashes(db: SqlReader, siteKey: number, listed: readonly number[]): Promise<number[]> {
  const merged = await selectNumbers(
    db,
    `SELECT "hash" FROM "PageMerge" WHERE "siteKey" = ${siteKey} AND "hash" <> "intoHash"
       AND ${pagesCondition({ hashes: listed }, '"intoHash"')}`,
  );
  return [...listed, ...merged];
}

const namedPage = z.object({ hash: z.number(), path: z.string() });

/** The listed pages of a section. A merged address goes by the path of the page that it was merged into. */
export async function readSectionPages(db: SqlReader, siteKey: number, section: string): Promise<number[]> {
  // Not LIKE, which ignores letter case on SQLite.
  const pages = await select(
    db,
    namedPage,
    `SELECT "hash", "path" FROM "PageName" WHERE "siteKey" = ? AND SUBSTR("path", 1, ${Array.from(section).length}) = ?
       AND "hash" NOT IN (SELECT "hash" FROM "PageMerge" WHERE "siteKey" = ? AND "hash" <> "intoHash")`,
    [siteKey, section, siteKey],
  );
  return pages.filter(({ path }) => isInSection(path, section)).map(({ hash }) => hash);
}
