import { setTimeout as sleep } from 'node:timers/promises';
import type { Database, SqlTransaction } from '@/lib/db/database';

/** Rows for one transaction: a few milliseconds of SQLite's only writer. */
export const BATCH_ROWS = 1_000;

const MIN_PAUSE_MS = 2;
const MAX_PAUSE_MS = 50;
const TIMEOUT_MS = 30_000;

/** One step of a long write. It rests for as long as it took, so that the intake gets the lock in between. */
export async function paced<Result>(db: Database, write: () => Promise<Result>): Promise<Result> {
  const started = performance.now();
  const result = await write();
  if (db.dialect === 'sqlite') await sleep(Math.min(MAX_PAUSE_MS, Math.max(MIN_PAUSE_MS, performance.now() - started)));
  return result;
}

export function writeStep<Result>(db: Database, work: (sql: SqlTransaction) => Promise<Result>): Promise<Result> {
  return paced(db, () => db.transaction(work, { timeoutMs: TIMEOUT_MS }));
}
