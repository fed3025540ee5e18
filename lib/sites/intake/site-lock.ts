import { placeholders } from '@/lib/db/counter-sql';
import type { Dialect, SqlTransaction } from '@/lib/db/database';

/**
 * Keeps every other writer of these sites' counters out until the transaction ends, and resolves to those that still
 * exist. All take their locks in key order, so instances cannot deadlock. On SQLite the transaction is the lock.
 */
export async function lockSites(sql: SqlTransaction, dialect: Dialect, siteKeys: number[]): Promise<Set<number>> {
  const rows = await sql.query<{ siteKey: number }>(
    `SELECT "siteKey" FROM "SiteTotal" WHERE "siteKey" IN (${placeholders(siteKeys)})
     ORDER BY "siteKey" ${dialect === 'postgresql' ? 'FOR UPDATE' : ''}`,
    siteKeys,
  );
  return new Set(rows.map((row) => row.siteKey));
}
