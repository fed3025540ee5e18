import { setTimeout as sleep } from 'node:timers/promises';
import type Sqlite from 'better-sqlite3';
import { StoreError } from '@/lib/common/errors';
import type { TransactionOptions } from './database';
import { LockPacer } from './pacing';

/** How long a write waits for earlier ones and for the file's lock. Callers must be answered within 5 s. */
const LOCK_WAIT_MS = 2_000;

export function configureWriter(connection: Sqlite.Database): void {
  connection.pragma('synchronous = FULL');
  // Commits keep changing the same pages, so fewer checkpoints copy less.
  connection.pragma('wal_autocheckpoint = 10000');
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
  private readonly pacer = new LockPacer();

  async transact<Result>(
    connection: Sqlite.Database,
    work: () => Promise<Result>,
    { isStep = false }: TransactionOptions = {},
  ): Promise<Result> {
    const deadline = performance.now() + LOCK_WAIT_MS;
    const previous = this.last;
    let release = (): void => {};
    const finished = new Promise<void>((resolve) => (release = resolve));
    this.last = previous.then(() => finished);
    try {
      await waitForEarlier(previous);
      await this.pacer.pauseIfDue();
      await begin(connection, deadline);
      const lockedAt = performance.now();
      const result = await commitOrRollBack(connection, work).finally(() => this.pacer.noteRelease(lockedAt, isStep));
      if (isStep) checkpoint(connection);
      return result;
    } finally {
      release();
    }
  }

  async idle(): Promise<void> {
    await this.last;
  }
}

function waitForEarlier(previous: Promise<unknown>): Promise<void> {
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

/**
 * Copies a step's pages out of the log, which needs no lock. Left to pile up, they would be copied by whichever commit
 * comes next, perhaps a report's, and the disk would keep every other commit waiting meanwhile.
 */
function checkpoint(connection: Sqlite.Database): void {
  try {
    connection.pragma('wal_checkpoint(PASSIVE)');
  } catch {
    // The step is committed all the same, and a disk that fails will fail the next write.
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
