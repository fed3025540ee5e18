/**
 * A report adds to some twenty rows, and a busy site's reports keep adding to the same ones. So a batch's tally is
 * committed to a backlog, and many of them are later folded into the tables at once. A sum is in the inbox, in its site's
 * backlog rows or in its table: never in two of them, and never only in memory.
 */
import type { Database, SqlTransaction, TransactionOptions } from '@/lib/db/database';
import { selectNumbers } from '@/lib/db/select';
import { placeholders } from '@/lib/db/sql-text';
import { Tally } from '@/lib/sites/model/tally';
import { takeBacklogRows } from './backlog-rows';
import { readLastInboxId, sortInbox, usesInbox } from './inbox';
import { writeSiteStep } from './lock';
import { writeTallies } from './tally';

async function foldRows(sql: SqlTransaction, siteKey: number): Promise<boolean> {
  const tally = await takeBacklogRows(sql, new Tally(siteKey));
  await writeTallies(sql, [tally]);
  return tally.slots.length > 0;
}

/** Resolves to whether there was any. The site must be locked. */
export async function foldBacklog(sql: SqlTransaction, siteKey: number): Promise<boolean> {
  if (usesInbox(sql)) await sortInbox(sql);
  return foldRows(sql, siteKey);
}

/** A slow server is given time, as a fold that is given up only grows. */
const FOLDING: TransactionOptions = { timeoutMs: 30_000 };

async function sortInboxIfFilled(db: Database): Promise<void> {
  if (await readLastInboxId(db)) await db.transaction(sortInbox, FOLDING);
}

/** `sites` is a condition on Site. */
function findWithRows(db: Database, sites: string, params: readonly (string | number)[] = []): Promise<number[]> {
  return selectNumbers(
    db,
    `SELECT "key" FROM "Site" WHERE ${sites} AND EXISTS (SELECT 1 FROM "FacetBacklog" WHERE "siteKey" = "Site"."key")`,
    params,
  );
}

/** The sites with a backlog, of one or of all. It sorts the inbox, on PostgreSQL too: a backup may have filled it. */
export async function findBacklogs(db: Database, onlySiteKey?: number): Promise<number[]> {
  await sortInboxIfFilled(db);
  return onlySiteKey === undefined ? findWithRows(db, '1 = 1') : findWithRows(db, '"key" = ?', [onlySiteKey]);
}

/** In a transaction of its own, and without what has come to the inbox since `findBacklogs`. */
export function foldFoundBacklog(db: Database, siteKey: number, options = FOLDING): Promise<void> {
  return writeSiteStep(db, siteKey, (sql) => foldRows(sql, siteKey), options);
}

/** For one site or for all. */
export async function foldBacklogs(db: Database, onlySiteKey?: number): Promise<void> {
  for (const siteKey of await findBacklogs(db, onlySiteKey)) await foldFoundBacklog(db, siteKey);
}

/**
 * Brings the sites' tables up to every acknowledged report, and resolves to whether they were behind. Where that fails,
 * so must the read: it would be too low. It locks only where one has a backlog, or the inbox has rows of any site.
 */
export async function foldBeforeReading(db: Database, siteIds: readonly string[]): Promise<boolean> {
  if (!siteIds.length) return false;
  if (usesInbox(db)) await sortInboxIfFilled(db);
  const waiting = await findWithRows(db, `"id" IN (${placeholders(siteIds)})`, siteIds);
  // With the usual time limit, as somebody waits for the answer.
  for (const siteKey of waiting) await foldFoundBacklog(db, siteKey, { isStep: true });
  return waiting.length > 0;
}
