import { alertJobs } from '@/lib/alerts/jobs';
import { createScheduler, type Scheduler } from '@/lib/jobs/scheduler';
import { titleJob } from '@/lib/sites/names/titles/job';
import { transferJob } from '@/lib/transfer/housekeeping';
import type { Runtime } from './runtime';

/** The jobs of the dashboard's thread. */
export function schedulerFor(runtime: Runtime): Scheduler {
  const jobs = [
    ...runtime.sites.jobs,
    titleJob(runtime),
    ...runtime.bots.jobs,
    transferJob(runtime),
    ...alertJobs(runtime),
  ];
  return createScheduler(jobs, runtime.db, runtime.clock, runtime.log);
}
