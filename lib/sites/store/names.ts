import { z } from 'zod';
import type { SqlReader, SqlTransaction } from '@/lib/db/database';
import { select } from '@/lib/db/select';
import { placeholders } from '@/lib/db/sql-text';
import { insertRow, insertRows, updateRows, type Insertion } from '@/lib/db/write-rows';
import { hashPage } from '@/lib/protocol/page';

const nameRow = z.object({ hash: z.number(), path: z.string(), collidingPath: z.string().nullable() });

export function readNames(
  db: SqlReader,
  siteKey: number,
  hashes: readonly number[],
): Promise<z.output<typeof nameRow>[]> {
  return select(
    db,
    nameRow,
    `SELECT "hash", "path", "collidingPath" FROM "PageName" WHERE "siteKey" = ? AND "hash" IN (${placeholders(hashes)})`,
    [siteKey, ...hashes],
  );
}

const PAGE_NAME: Insertion = { table: 'PageName', columns: ['siteKey', 'hash', 'path'] };

/** The pages must have no name yet. */
export async function addNames(sql: SqlTransaction, siteKey: number, pages: readonly string[]): Promise<void> {
  await insertRows(
    sql,
    PAGE_NAME,
    pages.map((page) => [siteKey, hashPage(page), page]),
  );
}

/** Resolves to whether the name was kept: only for a counted page, and never over another name. */
export async function nameCountedPage(sql: SqlTransaction, siteKey: number, page: string): Promise<boolean> {
  const added = await sql.run(
    `INSERT INTO "PageName" ("siteKey", "hash", "path")
     SELECT "siteKey", "hash", ? FROM "PageTotal" WHERE "siteKey" = ? AND "hash" = ? ON CONFLICT DO NOTHING`,
    [page, siteKey, hashPage(page)],
  );
  return added > 0;
}

/** Only for a counted page, so that made-up names cannot fill the table. */
export async function noteRefusedName(sql: SqlTransaction, siteKey: number, hash: number): Promise<void> {
  await sql.run(
    `INSERT INTO "RefusedName" ("siteKey", "hash")
     SELECT "siteKey", "hash" FROM "PageTotal" WHERE "siteKey" = ? AND "hash" = ? ON CONFLICT DO NOTHING`,
    [siteKey, hash],
  );
}

export async function noteCollision(sql: SqlTransaction, siteKey: number, page: string): Promise<void> {
  await updateRows(sql, 'PageName', { siteKey, hash: hashPage(page) }, { collidingPath: page });
}

/** Makes `page` the only name of its hash. */
export async function replaceName(sql: SqlTransaction, siteKey: number, page: string): Promise<void> {
  const onConflict = '("siteKey", "hash") DO UPDATE SET "path" = excluded."path", "collidingPath" = NULL';
  await insertRow(sql, 'PageName', { siteKey, hash: hashPage(page), path: page }, onConflict);
}

/** With its title, which can tell as much. */
export async function deleteName(sql: SqlTransaction, siteKey: number, hash: number): Promise<void> {
  for (const table of ['PageTitle', 'TitleFetch', 'PageName']) {
    await sql.run(`DELETE FROM "${table}" WHERE "siteKey" = ? AND "hash" = ?`, [siteKey, hash]);
  }
}
