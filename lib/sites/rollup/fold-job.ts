import { setTimeout as sleep } from 'node:timers/promises';
import { MS_PER_MINUTE } from '@/lib/common/clock';
import type { Database } from '@/lib/db/database';
import type { Job } from '@/lib/jobs/scheduler';
import { findBacklogs, foldFoundBacklog } from '@/lib/sites/store/backlog';

/** Lets the reports that waited for one site's fold through before the next. */
const PAUSE_MS = 5;

/**
 * For the thread that counts. On SQLite reports wait for a fold wherever it runs, and on the dashboard's thread, whose
 * heap is kept small, it spends much of its time collecting garbage.
 */
export function foldJob(db: Database): Job {
  let isStopping = false;
  return {
    name: 'fold-backlogs',
    everyMs: MS_PER_MINUTE,
    async run() {
      for (const siteKey of await findBacklogs(db)) {
        if (isStopping) return;
        await foldFoundBacklog(db, siteKey);
        await sleep(PAUSE_MS);
      }
    },
    interrupt: () => void (isStopping = true),
  };
}
