/**
 * SQLite writes whole pages, and each site's backlog ends on a page of its own, so a commit for 60 sites would write 60
 * pages. It appends one row to BacklogInbox instead, and hundreds of those are sorted into the sites' backlogs at once.
 * PostgreSQL has no such cost, and its instances would have to take turns at one inbox, so it goes without.
 */
import { z } from 'zod';
import { entryOf } from '@/lib/common/lists';
import type { Dialect, SqlReader, SqlTransaction } from '@/lib/db/database';
import { selectTotal, selectValues } from '@/lib/db/select';
import { Tally, type Slot } from '@/lib/sites/model/tally';
import { addEncodedSums, encodeRows, splitRows, type BacklogRow } from './backlog-bytes';
import { addBacklogRows } from './backlog-rows';
import { lockSites } from './lock';

export function usesInbox({ dialect }: { dialect: Dialect }): boolean {
  return dialect === 'sqlite';
}

/** 0 where the inbox is empty. */
export function readLastInboxId(sql: SqlReader): Promise<number> {
  return selectTotal(sql, 'SELECT MAX("id") FROM "BacklogInbox"');
}

export async function addToInbox(sql: SqlTransaction, id: number, rows: readonly BacklogRow[]): Promise<void> {
  await sql.run('INSERT INTO "BacklogInbox" ("id", "rows") VALUES (?, ?)', [id, encodeRows(rows)]);
}

const bytes = z.instanceof(Buffer);

/** A site's rows of one minute become one, under the last of their batches, unless the site is gone. */
async function moveRows(sql: SqlTransaction): Promise<void> {
  const tallies = new Map<number, Tally>();
  const merged = new Map<Slot, BacklogRow>();
  for (const commit of await selectValues(sql, bytes, 'DELETE FROM "BacklogInbox" RETURNING "rows"')) {
    for (const part of splitRows(commit)) {
      const { siteKey, batch } = part;
      const slot = entryOf(tallies, siteKey, () => new Tally(siteKey)).slotAt(part);
      addEncodedSums(slot.histograms, part.sums);
      const row = entryOf(merged, slot, () => ({ siteKey, batch, slot }));
      row.batch = Math.max(row.batch, batch);
    }
  }
  if (!tallies.size) return;
  const existing = await lockSites(sql, [...tallies.keys()]);
  await addBacklogRows(
    sql,
    [...merged.values()].filter(({ siteKey }) => existing.has(siteKey)),
  );
}

const lastSorting = new WeakMap<SqlTransaction, Promise<void>>();

/** Empties the inbox. Calls that are made side by side take turns, or one would go on while another holds the rows. */
export function sortInbox(sql: SqlTransaction): Promise<void> {
  const sorting = (lastSorting.get(sql) ?? Promise.resolve()).then(() => moveRows(sql));
  lastSorting.set(sql, sorting);
  return sorting;
}
