import { MS_PER_HOUR, MS_PER_MINUTE, type Clock } from '@/lib/common/clock';
import type { Database } from '@/lib/db/database';
import type { Job } from '@/lib/jobs/scheduler';
import { RECENT_MINUTES } from '@/lib/sites/model/counters';
import { deleteMinutesBefore } from '@/lib/sites/store/counters';
import { finishDeletions } from '@/lib/sites/store/deletion';
import { deleteExpiredEventMarks } from '@/lib/sites/store/event-marks';
import { listSites } from '@/lib/sites/store/records';
import { rollUpSite } from './roll-up';

/** The live view, and some more for instances whose clocks differ. */
const MINUTES_KEPT = RECENT_MINUTES + 5;

export function siteJobs(db: Database, clock: Clock): Job[] {
  return [
    {
      name: 'roll-up-months',
      everyMs: MS_PER_HOUR,
      async run() {
        for (const site of await listSites(db)) await rollUpSite(db, site, clock());
      },
    },
    { name: 'prune-event-marks', everyMs: MS_PER_HOUR, run: () => deleteExpiredEventMarks(db, clock()) },
    { name: 'finish-deletions', everyMs: MS_PER_HOUR, run: () => finishDeletions(db) },
    {
      // Counts by the minute say more about single visits than any figure but the live one needs.
      name: 'prune-minutes',
      everyMs: 5 * MS_PER_MINUTE,
      run: () => deleteMinutesBefore(db, Math.floor(clock() / MS_PER_MINUTE) - MINUTES_KEPT),
    },
  ];
}
