import { MS_PER_MINUTE } from '@/lib/common/clock';
import type { Job } from '@/lib/jobs/scheduler';
import { checkConditions, type CheckContext } from './check';
import { deliverDue } from './outbox';

export function alertJobs(context: CheckContext): Job[] {
  return [
    { name: 'check-alerts', everyMs: 5 * MS_PER_MINUTE, run: () => checkConditions(context) },
    { name: 'send-alerts', everyMs: 15_000, run: () => deliverDue(context) },
  ];
}
