import type { Database, SqlTransaction } from '@/lib/db/database';
import { selectNumbers } from '@/lib/db/select';
import { placeholders } from '@/lib/db/sql-text';
import { STEP } from '@/lib/db/steps';

/**
 * Keeps every other writer of these sites' counters out until the transaction ends, and resolves to those that still
 * exist. All take their locks in key order, so instances cannot deadlock. On SQLite the transaction is the lock.
 */
export async function lockSites(sql: SqlTransaction, siteKeys: number[]): Promise<Set<number>> {
  if (sql.dialect === 'sqlite') {
    // Asking for those that are gone gives no rows, which is several times quicker.
    const gone = 'SELECT "value" FROM json_each(?) WHERE "value" NOT IN (SELECT "siteKey" FROM "SiteTotal")';
    const remaining = new Set(siteKeys);
    for (const siteKey of await selectNumbers(sql, gone, [JSON.stringify(siteKeys)])) remaining.delete(siteKey);
    return remaining;
  }
  const text = `SELECT "siteKey" FROM "SiteTotal" WHERE "siteKey" IN (${placeholders(siteKeys)}) ORDER BY "siteKey" FOR UPDATE`;
  return new Set(await selectNumbers(sql, text, siteKeys));
}

/** A transaction that keeps the site's other writers out, by default a step. It is skipped once the site is gone. */
export function writeSiteStep(
  db: Database,
  siteKey: number,
  work: (sql: SqlTransaction) => Promise<unknown>,
  options = STEP,
): Promise<void> {
  return db.transaction(async (sql) => {
    if ((await lockSites(sql, [siteKey])).size) await work(sql);
  }, options);
}
