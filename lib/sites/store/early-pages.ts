/** Pages that a message told of before any report of theirs was counted. */
import type { Lookup, LookupReader, SqlReader, SqlTransaction } from '@/lib/db/database';
import { selectNumbers } from '@/lib/db/select';
import { insertRows, type Insertion } from '@/lib/db/write-rows';

const EARLY_PAGE: Insertion = { table: 'EarlyPage', columns: ['siteKey', 'day', 'hash'] };

const KNOWN_PAGE: Lookup = {
  keys: ['siteKey', 'hash'],
  columns: ['CASE WHEN total."hash" IS NULL AND named."hash" IS NULL THEN 0 ELSE 1 END'],
  joins: `LEFT JOIN "PageTotal" total ON total."siteKey" = asked."siteKey" AND total."hash" = asked."hash"
    LEFT JOIN "PageName" named ON named."siteKey" = asked."siteKey" AND named."hash" = asked."hash"`,
};

/** Those of `hashes` that have neither a counted view nor a name. */
export async function findUnknownPages(sql: LookupReader, siteKey: number, hashes: number[]): Promise<number[]> {
  const rows = await sql.lookUp(
    KNOWN_PAGE,
    hashes.map((hash) => [siteKey, hash]),
  );
  return hashes.filter((_hash, index) => !rows[index]?.[0]);
}

export function readEarlyPages(sql: SqlReader, siteKey: number, day: number): Promise<number[]> {
  return selectNumbers(sql, 'SELECT "hash" FROM "EarlyPage" WHERE "siteKey" = ? AND "day" = ?', [siteKey, day]);
}

export async function addEarlyPages(
  sql: SqlTransaction,
  siteKey: number,
  day: number,
  hashes: number[],
): Promise<void> {
  await insertRows(
    sql,
    EARLY_PAGE,
    hashes.map((hash) => [siteKey, day, hash]),
  );
}

/** Drops the pages whose report has come, and old days. Yesterday stays for an instance whose clock is behind. */
export async function pruneEarlyPages(sql: SqlTransaction, siteKey: number, day: number): Promise<void> {
  await sql.run(
    `DELETE FROM "EarlyPage" WHERE "siteKey" = ? AND ("day" < ? OR EXISTS (
       SELECT 1 FROM "PageTotal" total WHERE total."siteKey" = "EarlyPage"."siteKey" AND total."hash" = "EarlyPage"."hash"
     ))`,
    [siteKey, day - 1],
  );
}
