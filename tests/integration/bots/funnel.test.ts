import { describe, expect, test } from 'vitest';
import { addBot, BOT_STORES, DAY, message, messages, NOW, useBotApp } from '@/tests/support/bots';

const channelRules = [{ match: 'exact', payload: 'ads' }];

describe.each(BOT_STORES)('the funnel, on $store with $database', (stores) => {
  const context = useBotApp(stores);
  const address = (bot, steps: string, more = '') => `${bot.path}/funnel?steps=${encodeURIComponent(steps)}${more}`;
  const funnel = (bot, steps: string, more = '') => context.app.api.get(address(bot, steps, more));
  const usersOf = async (bot, steps: string, more = '') =>
    (await funnel(bot, steps, more)).rows.map(({ users, missing }) => missing ?? users);

  async function addShop(settings = {}) {
    const bot = await addBot(context.app, { channelRules, ...settings });
    await bot.events({ id: 'before', user: 3, kind: 'checkout', at: (NOW - 2 * DAY) / 1000 });
    await bot.updates([...messages(1, 5, { text: '/start ads' }), ...messages(6, 8, { text: '/start' })]);
    await bot.events([
      ...[1, 2, 6].map((user) => ({ id: `checkout${user}`, user, kind: 'checkout' })),
      ...[1, 1, 6].map((user, id) => ({ id, user, kind: 'app:buy, now', amount: 5, currency: 'XTR' })),
    ]);
    return bot;
  }

  test('each step is counted against the first, in any order', async () => {
    const bot = await addShop();
    const { rows } = await funnel(bot, 'channel:ads,command:start,kind:checkout,paid,only_start');
    expect(rows.map(({ step, users, margin, share }) => [step, users, margin, share])).toEqual([
      ['channel:ads', 5, 0, 1],
      ['command:start', 5, 0, 1],
      ['kind:checkout', 3, 0, 0.6],
      ['paid', 1, 0, 0.2],
      ['only_start', 2, 0, 0.4],
    ]);
    expect(await usersOf(bot, 'command:/start,kind:checkout,only_start', '&from=2025-03-10')).toEqual([8, 3, 5]);
    expect(await usersOf(bot, 'users,kind:app:buy\\, now,kind:unknown')).toEqual([8, 2, 0]);
    expect(await usersOf(bot, 'paid,users,channel:ads')).toEqual([2, 2, 1]);
    expect((await funnel(bot, 'kind:unknown,paid')).rows[1]).toMatchObject({ users: 0, share: null });
    expect(await funnel(bot, 'channel:ads,paid', '&format=csv')).toContain('\r\npaid,1,0,0.2,0,,false');
  });

  test.each([
    ['', 'steps: is required'],
    ['?steps=paid,checkout', 'steps: step 2 must be channel:NAME'],
    [`?steps=${Array(9).fill('paid')}`, 'steps: must have at most 8 steps.'],
  ])('funnel%s is refused', async (query, reason) => {
    const { status, body } = await context.app.api.send('GET', `${(await addBot(context.app)).path}/funnel${query}`);
    expect([status, JSON.stringify(body)]).toEqual([400, expect.stringContaining(reason)]);
  });

  test('a name that was not counted is not 0', async () => {
    const bot = await addShop({ commands: ['/start', '/help'] });
    await bot.updates(message(1, { text: '/buy' }));
    expect(await usersOf(bot, 'users,command:buy,command:help,channel:blog')).toEqual([
      8,
      'not_measured',
      0,
      'not_measured',
    ]);
    expect(await usersOf(bot, 'command:buy,paid')).toEqual(['not_measured', 'not_measured']);
  });

  test('a name beyond a day’s cap is not 0, and is marked where other days have it', async () => {
    const bot = await addShop();
    const at = (NOW - DAY) / 1000;
    await bot.events(Array.from({ length: 50 }, (_, index) => ({ id: `k${index}`, user: 1, kind: `k${index}`, at })));
    await bot.events(['checkout', 'late'].map((kind) => ({ id: kind, user: 4, kind, at })));
    expect((await funnel(bot, 'channel:ads,kind:checkout,kind:late,kind:k0')).rows).toMatchObject([
      { users: 5, isPartial: false },
      { users: 3, isPartial: true },
      { users: null, missing: 'not_measured' },
      { users: 1, isPartial: false },
    ]);
  });

  test('days counted by an early version have only users and channels', async () => {
    const bot = await addShop();
    await bot.stats();
    await context.app.db.transaction((sql) =>
      sql.run(`DELETE FROM "BotCount" WHERE "botId" = ? AND "name" = 'detailedEvents' AND "day" < ?`, [
        bot.id,
        Math.floor(NOW / DAY),
      ]),
    );
    expect(await usersOf(bot, 'users,channel:ads,paid,only_start')).toEqual([8, 5, 'not_measured', 'not_measured']);
    expect((await funnel(bot, 'users,paid')).availableFrom).toBe('2025-03-09');
    expect(await usersOf(bot, 'users,paid', '&from=2025-03-09')).toEqual([8, 2]);
  });

  test('a range with an expired day has no figures, and says from when it would', async () => {
    const bot = await addShop({ retentionDays: 35 });
    context.app.setTime(NOW + 35 * DAY);
    expect(await usersOf(bot, 'channel:ads,paid', '&from=2025-03-01')).toEqual(['expired', 'expired']);
    expect((await funnel(bot, 'channel:ads,paid', '&from=2025-03-01')).availableFrom).toBe('2025-03-09');
    expect(await usersOf(bot, 'channel:ads,paid', '&from=2025-03-09')).toEqual([5, 1]);
  });
});
