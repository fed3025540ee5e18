import { describe, expect, test } from 'vitest';
import { createScheduler } from '@/lib/jobs/scheduler';
import { DATABASES, openApp } from '@/tests/support/app';

describe.each(DATABASES)('%s', (database) => {
  test('of several instances one runs a job each interval, and each runs it at shutdown', async () => {
    const app = await openApp({ database });
    const { db, clock, log } = app.runtime;
    let runs = 0;
    const jobs = [
      { name: 'failing', everyMs: 60_000, run: () => Promise.reject(new Error('broken')) },
      { name: 'counting', everyMs: 60_000, atShutdown: true, run: async () => void runs++ },
    ];
    const instances = [1, 2, 3].map(() => createScheduler(jobs, db, clock, log));
    const runsAt = async (time: string) => {
      app.setTime(time);
      await Promise.all(instances.map((instance) => instance.runDue()));
      return runs;
    };
    expect(await runsAt('2025-03-10T12:00:00Z')).toBe(1);
    expect(await runsAt('2025-03-10T12:00:59Z')).toBe(1);
    expect(await runsAt('2025-03-10T12:01:00Z')).toBe(2);
    expect(await runsAt('2025-03-09T12:00:00Z'), 'after the clock is put back').toBe(3);
    await Promise.all(instances.map((instance) => instance.stop()));
    expect(runs).toBe(6);
    expect(app.logged.filter(({ job }) => job === 'failing')).toHaveLength(3);
    await app.close();
  });
});
