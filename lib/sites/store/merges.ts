/** The table of merges. page-sets.ts applies them. Hold the site's lock to change them. */
import { z } from 'zod';
import type { SqlReader, SqlTransaction } from '@/lib/db/database';
import { select, selectTotal } from '@/lib/db/select';
import { numberList } from '@/lib/db/sql-text';
import { insertRow, updateRows } from '@/lib/db/write-rows';

const mergeRow = z.object({ hash: z.number(), intoHash: z.number(), parentHash: z.number() });
type MergeRow = z.output<typeof mergeRow>;

const MERGED = '"PageMerge" WHERE "siteKey" = ? AND "hash" <> "intoHash"';

/** The addresses that were merged into one listed page, or into any. */
export function readMerges(db: SqlReader, siteKey: number, intoHash?: number): Promise<MergeRow[]> {
  const ofPage = intoHash === undefined ? '' : `AND "intoHash" = ${intoHash}`;
  return select(db, mergeRow, `SELECT * FROM ${MERGED} ${ofPage} ORDER BY "intoHash", "hash"`, [siteKey]);
}

export function countMerges(db: SqlReader, siteKey: number): Promise<number> {
  return selectTotal(db, `SELECT COUNT(*) FROM ${MERGED}`, [siteKey]);
}

function put(sql: SqlTransaction, siteKey: number, row: MergeRow): Promise<number> {
  const changes = '"intoHash" = excluded."intoHash", "parentHash" = excluded."parentHash"';
  return insertRow(sql, 'PageMerge', { siteKey, ...row }, `("siteKey", "hash") DO UPDATE SET ${changes}`);
}

/** Makes `intoHash` a listed page, with `hashes` under it. */
async function listUnder(sql: SqlTransaction, siteKey: number, intoHash: number, hashes: number[]): Promise<void> {
  await put(sql, siteKey, { hash: intoHash, intoHash, parentHash: intoHash });
  await sql.run(`UPDATE "PageMerge" SET "intoHash" = ? WHERE "siteKey" = ? AND "hash" IN ${numberList(hashes)}`, [
    intoHash,
    siteKey,
  ]);
}

/** `row.hash` must be a listed page. What was merged into it goes along. */
export async function addMerge(sql: SqlTransaction, siteKey: number, row: MergeRow): Promise<void> {
  const followers = (await readMerges(sql, siteKey, row.hash)).map(({ hash }) => hash);
  await put(sql, siteKey, row);
  await listUnder(sql, siteKey, row.intoHash, followers);
}

/** Gives an address its own row again, with what had been merged into it. */
export async function removeMerge(sql: SqlTransaction, siteKey: number, hash: number, intoHash: number): Promise<void> {
  const rows = await readMerges(sql, siteKey, intoHash);
  const leaving = new Set([hash]);
  // A set's loop also visits what is added on the way.
  for (const parent of leaving) for (const row of rows) if (row.parentHash === parent) leaving.add(row.hash);
  await listUnder(sql, siteKey, hash, [...leaving]);

  const alone = [];
  if (leaving.size === 1) alone.push(hash);
  if (leaving.size === rows.length) alone.push(intoHash);
  await sql.run(`DELETE FROM "PageMerge" WHERE "siteKey" = ? AND "hash" IN ${numberList(alone)}`, [siteKey]);
}

/** For an address that is deleted. What had been merged into it stays with the listed page. */
export async function dropMergedAddress(
  sql: SqlTransaction,
  siteKey: number,
  hash: number,
  intoHash: number,
): Promise<void> {
  await updateRows(sql, 'PageMerge', { siteKey, parentHash: hash }, { parentHash: intoHash });
  await removeMerge(sql, siteKey, hash, intoHash);
}
