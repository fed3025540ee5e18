import { afterAll, beforeAll, expect, it } from 'vitest';
import { simulateBot } from '@/lib/demo/bot-traffic';
import { openApp, type App } from '@/tests/support/app';

let app: App;
let get: App['api']['get'];

beforeAll(async () => {
  app = await openApp({ env: { HLL_SECRET: 'the same secret gives the same estimates' } });
  const { bots, db, clock } = app.runtime;
  const bot = await simulateBot({ bots, db, setTime: app.setTime, now: clock(), days: 120 });
  get = (path) => app.api.get(`/bots/${bot.id}${path}`);
});
afterAll(() => app.close());

const inStars = (sums) => sums.find(({ currency }) => currency === 'XTR').amount;

it('simulates a bot whose diagnosis finds the paid post, the retries and the mailing', async () => {
  expect((await get('')).simulated).toBe(true);
  expect((await get('/stats')).errorRate).toBeLessThan(0.002);
  const { rows } = await get('/diagnosis');
  expect(rows.map(({ date, causes }) => [date, ...causes.map(({ code }) => code)])).toEqual([
    ['2025-03-06', 'blocks'],
    ['2025-03-01', 'retries'],
    ['2025-02-21', 'one_channel', 'few_events_per_user'],
  ]);
});

it('has a poor ad with more and cheaper users, and a good one whose users come back and pay', async () => {
  const { rows } = await get('/channel-report');
  const [good, poor] = ['hiking_ad', 'giveaway_ad'].map((name) => rows.find((row) => row.name === name));
  expect(poor.users).toBeGreaterThan(2 * good.users);
  expect(inStars(poor.costPerUser)).toBeLessThan(inStars(good.costPerUser));

  expect(poor.onlyStarted / poor.users).toBeGreaterThan(0.75);
  expect(good.cameBack.share).toBeGreaterThan(5 * poor.cameBack.share);
  expect(inStars(good.revenue)).toBeGreaterThan(1.5 * inStars(good.cost));
  expect(inStars(poor.revenue)).toBeLessThan(0.5 * inStars(poor.cost));
});

it.each(['', '?channel=hiking_ad', '?channel=giveaway_ad'])(
  'is large enough to show all of cohorts%s',
  async (query) => {
    const cells = (await get(`/cohorts${query}`)).rows.flatMap(({ returned }) => returned);
    expect(cells.length).toBeGreaterThan(50);
    expect(cells.filter(({ share }) => share === null)).toEqual([]);
  },
);

it('has two currencies, refunds and an audience', async () => {
  const { rows } = await get('/revenue');
  expect(rows.map(({ currency }) => currency).sort()).toEqual(['USD', 'XTR']);
  expect(rows.some(({ refunded }) => refunded > 0)).toBe(true);
  expect((await get('/breakdown/language')).rows[0].name).toBe('en');
});

it('has no error rate for a day that has only begun', async () => {
  const rates: number[] = [];
  // The length of the history decides which random numbers today gets.
  for (let days = 1; days <= 12; days++) {
    const early = await openApp();
    const { bots, db } = early.runtime;
    const now = Date.parse('2025-03-10T02:00:00Z');
    const bot = await simulateBot({ bots, db, setTime: early.setTime, now, days });
    rates.push((await early.api.get(`/bots/${bot.id}/stats`)).days.at(-1).errorRate);
    await early.close();
  }
  expect(rates.filter((rate) => rate !== 0)).toEqual([]);
});
