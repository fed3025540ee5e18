/** What pages are called. */
import { z } from 'zod';
import { chunksOf } from '@/lib/common/lists';
import type { Database, SqlReader, SqlTransaction, SqlValue } from '@/lib/db/database';
import { select } from '@/lib/db/select';
import { placeholders } from '@/lib/db/sql-text';
import { ROWS_PER_STEP } from '@/lib/db/steps';
import { scanTable } from '@/lib/db/table-rows';
import { tableNamed } from '@/lib/db/tables';
import { insertRow, insertRows, type Insertion } from '@/lib/db/write-rows';
import { TITLE_ORIGINS, type TitleOrigin } from '@/lib/sites/model/titles';
import { writeSiteStep } from './lock';

const titleRow = z.object({ hash: z.number(), title: z.string() });

const IS_IMPORTED = `"PageTitle"."origin" = 'imported'`;

const IMPORTED_TITLE: Insertion = {
  table: 'PageTitle',
  columns: ['siteKey', 'hash', 'title', 'origin'],
  onConflict: `("siteKey", "hash") DO UPDATE SET
    "title" = CASE WHEN ${IS_IMPORTED} THEN excluded."title" ELSE "PageTitle"."title" END,
    "hiddenImport" = CASE WHEN ${IS_IMPORTED} THEN NULL ELSE excluded."title" END`,
};

const OVER_WEAKER_TITLE = `("siteKey", "hash") DO UPDATE SET "title" = excluded."title", "origin" = excluded."origin",
    "hiddenImport" = CASE WHEN ${IS_IMPORTED} THEN "PageTitle"."title" ELSE "PageTitle"."hiddenImport" END
  WHERE "PageTitle"."origin" <> 'typed' OR excluded."origin" = 'typed'`;

/** By hash, for those of the pages that have one. */
export async function readTitles(
  db: SqlReader,
  siteKey: number,
  hashes: readonly number[],
): Promise<Map<number, string>> {
  const titles = new Map<number, string>();
  for (const some of chunksOf(hashes, ROWS_PER_STEP)) {
    const text = `SELECT "hash", "title" FROM "PageTitle" WHERE "siteKey" = ? AND "hash" IN (${placeholders(some)})`;
    for (const { hash, title } of await select(db, titleRow, text, [siteKey, ...some])) titles.set(hash, title);
  }
  return titles;
}

const storedTitle = z.object({ title: z.string(), origin: z.enum(TITLE_ORIGINS) });

export async function findTitle(
  db: SqlReader,
  siteKey: number,
  hash: number,
): Promise<z.output<typeof storedTitle> | undefined> {
  const text = 'SELECT "title", "origin" FROM "PageTitle" WHERE "siteKey" = ? AND "hash" = ?';
  return (await select(db, storedTitle, text, [siteKey, hash]))[0];
}

/** A fetched title does not replace a typed one. */
export async function putTitle(
  sql: SqlTransaction,
  siteKey: number,
  hash: number,
  title: string,
  origin: Exclude<TitleOrigin, 'imported'>,
): Promise<void> {
  await insertRow(sql, 'PageTitle', { siteKey, hash, title, origin }, OVER_WEAKER_TITLE);
}

export function typeTitle(db: Database, siteKey: number, hash: number, title: string): Promise<void> {
  return writeSiteStep(db, siteKey, (sql) => putTitle(sql, siteKey, hash, title, 'typed'));
}

/** Removes the page's title if it has that origin. An imported one that it hid takes its place. */
export async function dropTitle(
  sql: SqlTransaction,
  siteKey: number,
  hash: number,
  origin: TitleOrigin,
): Promise<void> {
  const where = 'WHERE "siteKey" = ? AND "hash" = ? AND "origin" = ?';
  const params = [siteKey, hash, origin];
  await sql.run(`DELETE FROM "PageTitle" ${where} AND "hiddenImport" IS NULL`, params);
  await sql.run(
    `UPDATE "PageTitle" SET "title" = "hiddenImport", "origin" = 'imported', "hiddenImport" = NULL ${where}`,
    params,
  );
}

export function addImportTitles(sql: SqlTransaction, rows: SqlValue[][]): Promise<unknown> {
  return insertRows(sql, { table: 'ImportPageTitle', columns: ['importKey', 'hash', 'title'] }, rows);
}

/** Gives an import's titles to the site's pages. They replace those of earlier imports, and no others. */
export async function copyImportTitles(db: Database, siteKey: number, importKey: number): Promise<void> {
  for await (const rows of scanTable(db, tableNamed('ImportPageTitle'), { importKey })) {
    const titles = rows.map(({ hash, title }) => [siteKey, Number(hash), String(title), 'imported']);
    await writeSiteStep(db, siteKey, (sql) => insertRows(sql, IMPORTED_TITLE, titles));
  }
}
