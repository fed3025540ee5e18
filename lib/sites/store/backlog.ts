/**
 * A report adds to some twenty rows, and a busy site's reports keep adding to the same ones. So a batch's tally is
 * committed to a backlog, and many of them are later folded into the tables at once. A sum is in the inbox, in its site's
 * backlog rows or in its table: never in two of them, and never only in memory.
 */
import type { Database, SqlTransaction } from '@/lib/db/database';
import { selectNumbers } from '@/lib/db/select';
import { placeholders } from '@/lib/db/sql-text';
import { writeStep } from '@/lib/db/steps';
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

async function sortInboxIfFilled(db: Database): Promise<void> {
  if (await readLastInboxId(db)) await writeStep(db, sortInbox);
}

/** `sites` is a condition on Site. Resolves to whether any had a backlog; if none has, nothing is locked. */
async function foldWhereNeeded(db: Database, sites: string, params: readonly (string | number)[]): Promise<boolean> {
  const waiting = await selectNumbers(
    db,
    `SELECT "key" FROM "Site" WHERE ${sites} AND EXISTS (SELECT 1 FROM "FacetBacklog" WHERE "siteKey" = "Site"."key")`,
    params,
  );
  for (const siteKey of waiting) await writeSiteStep(db, siteKey, (sql) => foldRows(sql, siteKey));
  return waiting.length > 0;
}

/** For one site or for all. */
export async function foldBacklogs(db: Database, onlySiteKey?: number): Promise<void> {
  // On PostgreSQL too, where a restored backup of SQLite may have filled it.
  await sortInboxIfFilled(db);
  if (onlySiteKey === undefined) await foldWhereNeeded(db, '1 = 1', []);
  else await foldWhereNeeded(db, '"key" = ?', [onlySiteKey]);
}

/**
 * Brings the sites' tables up to every acknowledged report, and resolves to whether they were behind. Where that fails,
 * so must the read: it would be too low.
 */
export async function foldBeforeReading(db: Database, siteIds: readonly string[]): Promise<boolean> {
  if (!siteIds.length) return false;
  if (usesInbox(db)) await sortInboxIfFilled(db);
  return foldWhereNeeded(db, `"id" IN (${placeholders(siteIds)})`, siteIds);
}
