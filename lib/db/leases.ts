/** Which instance runs a job, and until when. */
import type { Database } from './database';
import { exists } from './select';

/** Resolves to whether `holder` got the lease, which it does unless another runs. */
export async function takeLease(
  db: Database,
  name: string,
  holder: string,
  now: number,
  lengthMs: number,
): Promise<boolean> {
  // A lease that ends much further off than its length was taken before the clock was put back.
  const isHeld = '"JobLease"."expiresAt" > ? AND "JobLease"."expiresAt" <= ?';
  const heldSpan = [now, now + 2 * lengthMs];
  if (await exists(db, `"JobLease" WHERE "name" = ? AND ${isHeld}`, [name, ...heldSpan])) return false;
  const taken = await db.transaction((sql) =>
    sql.run(
      `INSERT INTO "JobLease" ("name", "holder", "expiresAt") VALUES (?, ?, ?) ON CONFLICT ("name")
       DO UPDATE SET "holder" = excluded."holder", "expiresAt" = excluded."expiresAt" WHERE NOT (${isHeld})`,
      [name, holder, now + lengthMs, ...heldSpan],
    ),
  );
  return taken > 0;
}
