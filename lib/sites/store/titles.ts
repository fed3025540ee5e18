/** What pages are called. */
import { z } from 'zod';
import { chunksOf } from '@/lib/common/lists';
import type { Database, SqlReader, SqlTransaction, SqlValue } from '@/lib/db/database';
import { select } from '@/lib/db/select';
import { placeholders } from '@/lib/db/sql-text';
import { ROWS_PER_STEP } from '@/lib/db/steps';
import { scanTable } from '@/lib/db/table-rows';
import { tableNamed } from '@/lib/db/tables';
import { insertRows, type Insertion } from '@/lib/db/write-rows';
import { writeSiteStep } from './lock';

const titleRow = z.object({ hash: z.number(), title: z.string() });

const PAGE_TITLE: Insertion = {
  table: 'PageTitle',
  columns: ['siteKey', 'hash', 'title', 'origin'],
  onConflict: `("siteKey", "hash") DO UPDATE SET "title" = excluded."title" WHERE "PageTitle"."origin" = excluded."origin"`,
};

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

export function addImportTitles(sql: SqlTransaction, rows: SqlValue[][]): Promise<unknown> {
  return insertRows(sql, { table: 'ImportPageTitle', columns: ['importKey', 'hash', 'title'] }, rows);
}

/** Gives an import's titles to the site's pages. They replace those of earlier imports, and no others. */
export async function copyImportTitles(db: Database, siteKey: number, importKey: number): Promise<void> {
  for await (const rows of scanTable(db, tableNamed('ImportPageTitle'), { importKey })) {
    const titles = rows.map(({ hash, title }) => [siteKey, Number(hash), String(title), 'imported']);
    await writeSiteStep(db, siteKey, (sql) => insertRows(sql, PAGE_TITLE, titles));
  }
}
