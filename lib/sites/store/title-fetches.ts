/** Which pages' titles are due to be read from the site, and how each reading went. */
import { z } from 'zod';
import { chunksOf } from '@/lib/common/lists';
import { booleanColumn, toRow } from '@/lib/db/columns';
import type { SqlReader, SqlTransaction } from '@/lib/db/database';
import { exists, select, selectNumbers, selectOne, selectValues } from '@/lib/db/select';
import { placeholders } from '@/lib/db/sql-text';
import { ROWS_PER_STEP } from '@/lib/db/steps';
import { insertRow, updateRows } from '@/lib/db/write-rows';
import { addressOfPage } from '@/lib/sites/model/page-address';
import type { Site } from '@/lib/sites/model/site';
import { titleCounts, titleStatus, type TitleProblem, type TitleStatus } from '@/lib/sites/model/titles';
import { PAGE_BASELINE } from './baselines';
import { readLiveOrigin, readSource } from './title-sources';
import { dropTitle, putTitle } from './titles';

const ofName = (alias: string): string => `${alias}."siteKey" = n."siteKey" AND ${alias}."hash" = n."hash"`;
const NAMES = `"PageName" n LEFT JOIN "TitleFetch" f ON ${ofName('f')}`;
const IS_DUE = '(f."hash" IS NULL OR f."dueAt" <= ?)';
const ONE_PAGE = 'WHERE "siteKey" = ? AND "hash" = ?';

const duePage = z.object({
  hash: z.number(),
  path: z.string(),
  needsSlash: booleanColumn.nullable().transform(Boolean),
  failures: z.number(),
});
export type DuePage = z.output<typeof duePage>;

/** The most viewed first, but pages that have failed after the others, so that they cannot hold those up. */
export function readDuePages(db: SqlReader, siteKey: number, now: number, limit: number): Promise<DuePage[]> {
  return select(
    db,
    duePage,
    `SELECT n."hash", n."path", f."needsSlash", COALESCE(f."failures", 0) AS "failures" FROM ${NAMES}
     LEFT JOIN "PageTotal" t ON ${ofName('t')} LEFT JOIN "${PAGE_BASELINE}" b ON ${ofName('b')}
     WHERE n."siteKey" = ? AND ${IS_DUE}
     ORDER BY COALESCE(f."failures", 0),
       COALESCE(t."views", 0) + COALESCE(b."startViews" + b."importedViews", 0) DESC, n."path" LIMIT ?`,
    [siteKey, now, limit],
  );
}

export type FetchOutcome = { title: string; needsSlash: boolean } | { problem: TitleProblem };

/** A title that was read earlier outlives a failure. Nothing is kept of a page that has since lost or changed its name. */
export async function recordFetch(
  sql: SqlTransaction,
  siteKey: number,
  { hash, path, failures }: DuePage,
  outcome: FetchOutcome,
  dueAt: number | null,
): Promise<void> {
  const isWanted = `${NAMES} WHERE n."siteKey" = ? AND n."hash" = ? AND n."path" = ? AND (f."hash" IS NULL OR f."dueAt" IS NOT NULL)`;
  if (!(await exists(sql, isWanted, [siteKey, hash, path]))) return;
  const result = 'title' in outcome ? { problem: null, failures: 0 } : { failures: failures + 1 };
  await insertRow(sql, 'TitleFetch', { siteKey, hash }, 'DO NOTHING');
  await updateRows(sql, 'TitleFetch', { siteKey, hash }, toRow({ ...outcome, ...result, dueAt }));
  if ('title' in outcome) await putTitle(sql, siteKey, hash, outcome.title, 'fetched');
}

/** Gives the page the title last read, if there is one. */
export async function restoreFetchedTitle(sql: SqlTransaction, siteKey: number, hash: number): Promise<void> {
  const text = `SELECT "title" FROM "TitleFetch" ${ONE_PAGE}`;
  const [title] = await selectValues(sql, z.string().nullable(), text, [siteKey, hash]);
  if (title) await putTitle(sql, siteKey, hash, title, 'fetched');
}

export async function stopFetchingPage(sql: SqlTransaction, siteKey: number, hash: number): Promise<void> {
  await updateRows(sql, 'TitleFetch', { siteKey, hash }, { title: null, problem: 'removed', dueAt: null });
}

export async function forgetFetch(sql: SqlTransaction, siteKey: number, hash: number): Promise<void> {
  await sql.run(`DELETE FROM "TitleFetch" ${ONE_PAGE}`, [siteKey, hash]);
  await dropTitle(sql, siteKey, hash, 'fetched');
}

/** Only a page that is asked for by its hash is fetched again after its title was removed. */
export async function makeDue(sql: SqlTransaction, siteKey: number, pages: number | 'failed' | 'all'): Promise<void> {
  const conditions = { all: '"dueAt" IS NOT NULL', failed: '"dueAt" IS NOT NULL AND "problem" IS NOT NULL' };
  const condition = typeof pages === 'number' ? `"hash" = ${pages}` : conditions[pages];
  await sql.run(`UPDATE "TitleFetch" SET "dueAt" = 0, "failures" = 0 WHERE "siteKey" = ? AND ${condition}`, [siteKey]);
}

export async function readTitleStatus(db: SqlReader, site: Site, now: number): Promise<TitleStatus> {
  const pages = `${NAMES} LEFT JOIN "PageTitle" t ON ${ofName('t')} WHERE n."siteKey" = ${site.key}`;
  const [source, counts, rows] = await Promise.all([
    readSource(db, site),
    selectOne(
      db,
      titleCounts,
      `SELECT COUNT(*) AS "namedPages", COUNT(t."hash") AS "titledPages",
         COUNT(CASE WHEN ${IS_DUE} THEN 1 END) AS "waitingPages" FROM ${pages}`,
      [now],
    ),
    select(
      db,
      titleStatus.shape.rows.element,
      `SELECT f."problem", COUNT(*) AS "pages" FROM ${pages} AND t."hash" IS NULL AND f."problem" IS NOT NULL
       GROUP BY f."problem" ORDER BY "pages" DESC, f."problem"`,
    ),
  ]);
  return {
    ...counts,
    address: source.typedOrigin,
    fetchesFrom: await readLiveOrigin(db, site),
    problem: source.problem,
    retryAt: source.problem && new Date(source.retryAt).toISOString(),
    rows,
  };
}

/** By hash, where each page is on the web, as far as fetching has found the site's origin and trailing slashes. */
export async function readLiveUrls(
  db: SqlReader,
  site: Site,
  pages: readonly { hash: number; path: string }[],
): Promise<Map<number, string>> {
  const origin = await readLiveOrigin(db, site);
  const urls = new Map<number, string>();
  for (const some of chunksOf(pages, ROWS_PER_STEP)) {
    const hashes = some.map(({ hash }) => hash);
    const text = `SELECT "hash" FROM "TitleFetch" WHERE "siteKey" = ? AND "needsSlash" AND "hash" IN (${placeholders(hashes)})`;
    const slashed = new Set(await selectNumbers(db, text, [site.key, ...hashes]));
    for (const { hash, path } of some) urls.set(hash, origin + addressOfPage(path, slashed.has(hash)));
  }
  return urls;
}
