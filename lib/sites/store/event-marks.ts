import type { Database, SqlTransaction } from '@/lib/db/database';
import { deleteInSteps } from '@/lib/db/steps';

interface EventMark {
  siteKey: number;
  mark: string;
  /** Unix milliseconds. */
  expiresAt: number;
}

/** Resolves to false where the mark is set already. One that has expired is set anew, pruned or not. */
export async function setEventMark(
  sql: SqlTransaction,
  { siteKey, mark, expiresAt }: EventMark,
  now: number,
): Promise<boolean> {
  const changed = await sql.run(
    `INSERT INTO "SiteEventMark" ("siteKey", "mark", "expiresAt") VALUES (?, ?, ?)
     ON CONFLICT ("siteKey", "mark") DO UPDATE SET "expiresAt" = excluded."expiresAt" WHERE "SiteEventMark"."expiresAt" <= ?`,
    [siteKey, mark, expiresAt, now],
  );
  return changed > 0;
}

export function deleteExpiredEventMarks(db: Database, now: number): Promise<void> {
  return deleteInSteps(db, 'SiteEventMark', '"expiresAt" <= ?', [now]);
}
