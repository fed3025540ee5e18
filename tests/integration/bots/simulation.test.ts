import { describe, expect, it } from 'vitest';
import { simulate, totalOf } from '@/bench/simulated-bot/simulate';
import { useBotApp } from '@/tests/support/bots';

// `npm run bench -- bot-outcomes` does the same for a bot of 100,000 daily users.
describe.each(['embedded', 'redis'])('60 simulated days of 300 users, on the %s store', (store) => {
  const context = useBotApp({ store });

  it('have exact revenue, and nine in ten estimates within their margins', { timeout: 180_000 }, async () => {
    const { runtime, api, setTime } = context.app;
    const { sums, estimates } = await simulate({ intake: runtime.bots.intake, ...api, setTime }, 300, 1);
    expect(sums.shown).toBeGreaterThan(360);
    expect(sums.within).toBe(sums.shown);
    const all = totalOf(Object.values(estimates));
    expect(all.within / all.shown).toBeGreaterThanOrEqual(0.9);
    // Hiding a figure must not be the way to be right.
    for (const [name, { shown, hidden }] of Object.entries(estimates)) expect(shown, name).toBeGreaterThan(3 * hidden);
  });
});
