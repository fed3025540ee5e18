import { createScheduler, type Scheduler } from '@/lib/jobs/scheduler';
import type { Runtime } from './runtime';

export function schedulerFor(runtime: Runtime): Scheduler {
  const jobs = [
    ...runtime.web.jobs,
    ...runtime.bots.jobs,
  ];
  return createScheduler(jobs, runtime.db, runtime.clock, runtime.log);
}
