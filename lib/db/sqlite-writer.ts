import { setTimeout as sleep } from 'node:timers/promises';
import type Sqlite from 'better-sqlite3';
import { StoreError } from '@/lib/common/errors';

/** How long a write waits for its turn and for the file's lock. Callers must be answered within 5 s. */
const LOCK_WAIT_MS = 2_000;

/**
 * SQLite's lock has no queue, so transactions that follow each other without a gap, as an import's do, would keep the
 * other thread's reports out for good. A thread owes this share of the time it held the lock, and pays in short pauses.
 */
const SHARE_OWED = 0.15;
const PAUSE_MS = 3;

export function configureWriter(connection: Sqlite.Database): void {
  connection.pragma('synchronous = FULL');
  // Commits keep changing the same pages, so fewer checkpoints copy less.
  connection.pragma('wal_autocheckpoint = 4000');
  // The log otherwise stays as large as the largest import made it.
  connection.pragma(`journal_size_limit = ${64 * 1024 * 1024}`);
  // SQLite's own waiting would block the event loop; the queue retries instead.
  connection.pragma('busy_timeout = 0');
}

function isBusy(error: unknown): boolean {
  return error instanceof Error && 'code' in error && String(error.code).startsWith('SQLITE_BUSY');
}

/** Runs this thread's write transactions one at a time. Other threads and processes are kept out by the file's lock. */
export class WriteQueue {
  private last: Promise<unknown> = Promise.resolve();
  private owedMs = 0;
  private releasedAt = 0;

  async transact<Result>(connection: Sqlite.Database, work: () => Promise<Result>): Promise<Result> {
    const deadline = performance.now() + LOCK_WAIT_MS;
    const previous = this.last;
    let release = (): void => {};
    const finished = new Promise<void>((resolve) => (release = resolve));
    this.last = previous.then(() => finished);
    try {
      await awaitTurn(previous);
      this.owedMs = Math.max(0, this.owedMs - (performance.now() - this.releasedAt));
      if (this.owedMs > PAUSE_MS) {
        this.owedMs = 0;
        await sleep(PAUSE_MS);
      }
      await begin(connection, deadline);
      const lockedAt = performance.now();
      return await commitOrRollBack(connection, work).finally(() => {
        this.releasedAt = performance.now();
        this.owedMs += (this.releasedAt - lockedAt) * SHARE_OWED;
      });
    } finally {
      release();
    }
  }

  async idle(): Promise<void> {
    await this.last;
  }
}

function awaitTurn(previous: Promise<unknown>): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      reject(new StoreError('database', 'nothing-written', new Error('An earlier write has not finished.')));
    }, LOCK_WAIT_MS);
    void previous.then(() => {
      clearTimeout(timer);
      resolve();
    });
  });
}

async function begin(connection: Sqlite.Database, deadline: number): Promise<void> {
  for (;;) {
    try {
      connection.exec('BEGIN IMMEDIATE');
      return;
    } catch (error) {
      if (!isBusy(error) || performance.now() > deadline) throw new StoreError('database', 'nothing-written', error);
      await sleep(1);
    }
  }
}

async function commitOrRollBack<Result>(connection: Sqlite.Database, work: () => Promise<Result>): Promise<Result> {
  try {
    const result = await work();
    try {
      connection.exec('COMMIT');
    } catch (error) {
      // A full disk stops the commit record from being written; after an I/O error it may be there.
      const isFull = error instanceof Error && 'code' in error && error.code === 'SQLITE_FULL';
      throw new StoreError('database', isFull ? 'nothing-written' : 'unknown', error);
    }
    return result;
  } finally {
    if (connection.inTransaction) connection.exec('ROLLBACK');
  }
}
