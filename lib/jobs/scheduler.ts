import type { Clock } from '@/lib/common/clock';
import { isStoreError } from '@/lib/common/errors';
import type { Log } from '@/lib/common/log';
import { newId } from '@/lib/common/secrets';
import type { Database } from '@/lib/db/database';

/** Work that one instance does at intervals. It must be safe to repeat, and must catch up after downtime by itself. */
export interface Job {
  name: string;
  everyMs: number;
  /** Also run when the server stops, whoever holds the lease. */
  atShutdown?: boolean;
  run(): Promise<void>;
}

export interface Scheduler {
  /** Runs each job that no instance has run within its interval. */
  runDue(): Promise<void>;
  start(): void;
  stop(): Promise<void>;
}

const POLL_MS = 5_000;

export function createScheduler(jobs: readonly Job[], db: Database, clock: Clock, log: Log): Scheduler {
  const holder = newId();
  const running = new Map<Job, Promise<void>>();
  let timer: NodeJS.Timeout | undefined;

  async function claim({ name, everyMs }: Job): Promise<boolean> {
    const now = clock();
    // A lease that ends further off than one interval was taken before the clock was put back.
    const isHeld = '"JobLease"."expiresAt" > ? AND "JobLease"."expiresAt" <= ?';
    const heldSpan = [now, now + 2 * everyMs];
    const held = await db.query(`SELECT 1 FROM "JobLease" WHERE "name" = ? AND ${isHeld}`, [name, ...heldSpan]);
    if (held.length) return false;
    const taken = await db.transaction((sql) =>
      sql.run(
        `INSERT INTO "JobLease" ("name", "holder", "expiresAt") VALUES (?, ?, ?) ON CONFLICT ("name")
         DO UPDATE SET "holder" = excluded."holder", "expiresAt" = excluded."expiresAt" WHERE NOT (${isHeld})`,
        [name, holder, now + everyMs, ...heldSpan],
      ),
    );
    return taken > 0;
  }

  function attempt(job: Job, mayRun: (job: Job) => Promise<boolean>): Promise<void> {
    const run =
      running.get(job) ??
      mayRun(job)
        .then((isMine) => (isMine ? job.run() : undefined))
        .catch((error: unknown) => {
          log.error({ err: isStoreError(error) ? error.cause : error, job: job.name }, 'A scheduled job failed');
        })
        .finally(() => running.delete(job));
    running.set(job, run);
    return run;
  }

  async function runDue(): Promise<void> {
    await Promise.all(jobs.map((job) => attempt(job, claim)));
  }

  return {
    runDue,
    start() {
      timer = setInterval(() => void runDue(), POLL_MS).unref();
      void runDue();
    },
    async stop() {
      clearInterval(timer);
      await Promise.all(running.values());
      await Promise.all(jobs.filter((job) => job.atShutdown).map((job) => attempt(job, async () => true)));
    },
  };
}
