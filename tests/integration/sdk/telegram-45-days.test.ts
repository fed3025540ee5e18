import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { rollUpBots } from '@/lib/bots/rollup/jobs';
import { formatDay, parseDay } from '@/lib/common/calendar';
import { seededRandom, skewed } from '@/lib/demo/random';
import { startRedis, type Service } from '@/scripts/services';
import { footfall } from '@/sdk/src/telegram';
import { openApp, type App } from '@/tests/support/app';
import { callbackUpdate, LIBRARIES, messageUpdate } from '@/tests/support/bot-libraries';

const FIRST_DAY = parseDay('2025-01-25')!;
const DAYS = 45;
const FLOOD_DAY = FIRST_DAY + 35;
const RANGE = `from=${formatDay(FIRST_DAY)}&to=${formatDay(FIRST_DAY + DAYS - 1)}`;
const CHANNELS = ['blog', 'forum', 'catalog'];

/** The exact sets of users by day, month and channel, and the exact numbers of events. */
function createTruth() {
  const sets = new Map<string, Set<number>>();
  const add = (name: string, user: number) => sets.set(name, (sets.get(name) ?? new Set<number>()).add(user));
  return { sets, add, size: (name: string) => sets.get(name)!.size, events: 0, duplicates: 0 };
}

async function driveBot(app: App) {
  const { key } = await app.api.post('/bots', { id: 'shop', channelRules: [{ match: 'prefix', payload: 'src_' }] });
  const random = seededRandom(45);
  const truth = createTruth();
  let now = 0;
  let posts = 0;
  const middleware = footfall({
    url: 'http://footfall.test',
    botId: 'shop',
    key,
    now: () => now,
    onError() {},
    async fetch(url, init) {
      const post = init?.body ? ++posts : 0;
      if (post === 20) return new Response('', { status: 503 });
      const reply = await app.fetch(String(url), init);
      if (post !== 10 && post !== 40) return reply;
      truth.duplicates += JSON.parse(init!.body as string).length;
      throw new Error('the reply was lost');
    },
  });
  const handleUpdate = LIBRARIES.grammY(middleware);

  let lateRetries: object[] = [];
  for (let day = FIRST_DAY; day < FIRST_DAY + DAYS; day++) {
    const date = formatDay(day);
    app.setTime(`${date}T23:59:59Z`);
    // Telegram delivers some updates again at once, and some only the next day.
    const retries = lateRetries;
    lateRetries = [];
    const count = day === FLOOD_DAY ? 2_400 : 800;
    for (let index = 0; index < count; index++) {
      const at = day * 86_400 + Math.floor((index / count) * 86_400);
      now = at * 1_000;
      const isFlood = day === FLOOD_DAY && index % 3 > 0;
      const user = isFlood ? 7_000_000_000 + index : 5_000_000_000 + skewed(random, 40_000);
      const channel = isFlood ? 'ads' : random() < 0.2 ? CHANNELS[skewed(random, CHANNELS.length)] : undefined;
      const id = 300_000_000 + truth.events++;
      const update =
        channel || random() < 0.6
          ? messageUpdate(id, user, at, channel && `/start src_${channel}`)
          : callbackUpdate(id, user);
      for (const name of [date, date.slice(0, 7), 'all', channel]) if (name) truth.add(name, user);
      await handleUpdate(update);
      if (random() < 0.03) (random() < 0.5 ? retries : lateRetries).push(update);
    }
    for (const update of retries) await handleUpdate(update);
    truth.duplicates += retries.length;
    expect(await middleware.flush(60_000)).toBe(true);
    if (day % 5 === 0) await rollUpBots(app.runtime.bots);
  }
  return truth;
}

describe.each(['embedded', 'redis'])('45 simulated days of a grammY bot, %s', (store) => {
  let app: App;
  let redis: Service | undefined;
  let truth: ReturnType<typeof createTruth>;
  beforeAll(async () => {
    redis = store === 'redis' ? await startRedis() : undefined;
    app = await openApp({ env: { HLL_SECRET: 'the same secret gives the same estimates', REDIS_URL: redis?.url } });
    truth = await driveBot(app);
  });
  afterAll(async () => {
    await app.close();
    await redis?.dispose();
  });

  function expectWithinMargin(name: string, { users, usersMargin }: { users: number; usersMargin: number }) {
    expect(Math.abs(users - truth.size(name)), name).toBeLessThanOrEqual(usersMargin);
    expect(usersMargin, name).toBeLessThanOrEqual(Math.ceil(users * 0.0163));
  }

  it('counts each event once, and each retry as a duplicate', async () => {
    const { events, duplicates } = truth;
    expect(duplicates).toBeGreaterThan(1_000);
    expect(await app.api.get(`/bots/shop/stats?${RANGE}`)).toMatchObject({ events, duplicates, rejected: 0 });
  });

  it('has the users of every day, and of all, within the stated error', async () => {
    const stats = await app.api.get(`/bots/shop/stats?${RANGE}`);
    expect(stats.days).toHaveLength(DAYS);
    for (const day of stats.days) expectWithinMargin(day.date, day);
    expectWithinMargin('all', stats);
  });

  it('has the users of every month within it, far below the sum of days', async () => {
    const { rows } = await app.api.get('/bots/shop/months');
    expect(rows.map(({ month }) => month).sort()).toEqual(['2025-01', '2025-02', '2025-03']);
    for (const row of rows) {
      expectWithinMargin(row.month, row);
      expect(row.userDays).toBeGreaterThan(row.users * 1.2);
    }
  });

  it('has the users of every channel within it', async () => {
    const { rows } = await app.api.get(`/bots/shop/breakdown/channel?${RANGE}`);
    expect(rows.map(({ name }) => name).sort()).toEqual(['ads', ...CHANNELS].sort());
    for (const row of rows) expectWithinMargin(row.name, row);
  });

  it('has the day-1 return rate within its error', async () => {
    const { return1 } = await app.api.get('/bots/shop/stats?from=2025-02-10&to=2025-02-10');
    const returned = [...truth.sets.get('2025-02-10')!].filter((user) => truth.sets.get('2025-02-11')!.has(user));
    expect(Math.abs(return1.value - returned.length / truth.size('2025-02-10'))).toBeLessThanOrEqual(return1.margin);
  });

  it('traces the flood to its channel, also in a range of that day alone', async () => {
    const date = formatDay(FLOOD_DAY);
    const { rows } = await app.api.get(`/bots/shop/diagnosis?from=${date}&to=${date}`);
    expect(rows).toMatchObject([{ date }]);
    expect(rows[0].causes).toContainEqual({ code: 'one_channel', channel: 'ads', value: 1_600, norm: 0 });
  });
});
