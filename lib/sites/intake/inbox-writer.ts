/** Adds to the backlog, by way of the inbox where the database uses one, and remembers what this instance has there. */
import { randomInt } from 'node:crypto';
import type { SqlTransaction } from '@/lib/db/database';
import type { BacklogRow } from '@/lib/sites/store/backlog-bytes';
import { addBacklogRows } from '@/lib/sites/store/backlog-rows';
import { addToInbox, readLastInboxId, sortInbox, usesInbox } from '@/lib/sites/store/inbox';

/** More would save little, and every report waits while they are sorted. */
export const MAX_INBOX_MESSAGES = 20_000;
const FIRST_IDS = 2 ** 30;

export class InboxWriter {
  private readonly siteKeys = new Set<number>();
  private messages = 0;
  /** Each filling starts at a random id, so the last one tells whether the inbox still holds this one and no other. */
  private lastId = 0;

  /**
   * After `check`: whether the site has rows in the inbox. If so, no other instance has counted for it since they were
   * added, as it would have sorted the inbox first.
   */
  holds(siteKey: number): boolean {
    return this.siteKeys.has(siteKey);
  }

  /** Sorts the inbox if it is full, if it is not as this instance left it, or if it holds any site of `toRead`. */
  async check(sql: SqlTransaction, toRead: readonly number[]): Promise<void> {
    if (!usesInbox(sql)) return;
    const isAsLeft = (await readLastInboxId(sql)) === this.lastId;
    if (isAsLeft && this.messages < MAX_INBOX_MESSAGES && !toRead.some((siteKey) => this.holds(siteKey))) return;
    await sortInbox(sql);
    this.siteKeys.clear();
    this.messages = 0;
    this.lastId = 0;
  }

  /** After `check`, in the same transaction. The rows are the sums of at most that many `messages`. */
  async add(sql: SqlTransaction, rows: readonly BacklogRow[], messages: number): Promise<void> {
    if (!rows.length) return;
    if (!usesInbox(sql)) return addBacklogRows(sql, rows);
    for (const { siteKey } of rows) this.siteKeys.add(siteKey);
    this.messages += messages;
    this.lastId = (this.lastId || randomInt(FIRST_IDS)) + 1;
    return addToInbox(sql, this.lastId, rows);
  }
}
