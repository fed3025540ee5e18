import type { Database, SqlTransaction } from '@/lib/db/database';
import { lockSites } from '@/lib/sites/intake/site-lock';

/** Steps take milliseconds, but nobody waits for them, so a slow server is given time. */
export const STEP_OPTIONS = { timeoutMs: 20_000 };

/** One of a series of short transactions. It keeps the site's other writers out, and is skipped once the site is gone. */
export function writeSiteStep(
  db: Database,
  siteKey: number,
  work: (sql: SqlTransaction) => Promise<unknown>,
): Promise<void> {
  return db.transaction(async (sql) => {
    if ((await lockSites(sql, db.dialect, [siteKey])).size) await work(sql);
  }, STEP_OPTIONS);
}
