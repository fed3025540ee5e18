import { expect, it, onTestFinished } from 'vitest';
import { simulateBot } from '@/lib/demo/bot-traffic';
import { openApp } from '@/tests/support/app';

it('simulates a bot whose diagnosis finds the paid post, the retries and the mailing', async () => {
  const app = await openApp({ env: { HLL_SECRET: 'the same secret gives the same estimates' } });
  onTestFinished(() => app.close());
  const { bots, db, clock } = app.runtime;
  const bot = await simulateBot({ bots, db, setTime: app.setTime, now: clock(), days: 120 });
  expect(bot.simulated).toBe(true);

  expect((await app.api.get(`/bots/${bot.id}/stats`)).errorRate).toBeLessThan(0.002);
  const { rows } = await app.api.get(`/bots/${bot.id}/diagnosis`);
  expect(rows.map(({ date, causes }) => [date, ...causes.map(({ code }) => code)])).toEqual([
    ['2025-03-06', 'blocks'],
    ['2025-03-01', 'retries'],
    ['2025-02-21', 'one_channel', 'few_events_per_user'],
  ]);
});
