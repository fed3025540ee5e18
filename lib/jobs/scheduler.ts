import type { Clock } from '@/lib/common/clock';
import { isStoreError } from '@/lib/common/errors';
import type { Log } from '@/lib/common/log';
import { newId } from '@/lib/common/secrets';
import type { Database } from '@/lib/db/database';
import { takeLease } from '@/lib/db/leases';

/** Work that one instance does at intervals. It must be safe to repeat, and must catch up after downtime by itself. */
export interface Job {
  name: string;
  everyMs: number;
  /** Also run when the server stops, whoever holds the lease. */
  atShutdown?: boolean;
  run(): Promise<void>;
  /** The server is stopping: a run under way should end early. */
  interrupt?(): void;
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

  function claim({ name, everyMs }: Job): Promise<boolean> {
    return takeLease(db, name, holder, clock(), everyMs);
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
      for (const job of jobs) job.interrupt?.();
      await Promise.all(running.values());
      await Promise.all(jobs.filter((job) => job.atShutdown).map((job) => attempt(job, async () => true)));
    },
  };
}
