import { describe, expect, test } from 'vitest';
import { rollUpBots } from '@/lib/bots/rollup/jobs';
import { addBot, BOT_STORES, DAY, HOUR, message, messages, NOW, useBotApp } from '@/tests/support/bots';

const on = (date: string, text?: string) => ({ at: `2025-${date}T10:00Z`, text });

describe.each(BOT_STORES)('bot queries on $store with $database', (stores) => {
  const context = useBotApp(stores);
  const newBot = (settings = {}) => addBot(context.app, settings);
  const runJobAt = (time: string | number) => (context.app.setTime(time), rollUpBots(context.app.runtime.bots));
  const sketchRows = (botId: string) =>
    context.app.db.prisma.botSketch.findMany({ where: { botId }, select: { span: true } });

  test('a range and a month are unions, and a late event joins them', async () => {
    const bot = await newBot();
    await bot.updates([message(1, on('03-01')), message(1, on('03-02')), message(2, on('03-02'))]);
    expect(await bot.stats('2025-02-28', '2025-03-02')).toMatchObject({
      users: 2,
      userDays: 3,
      days: [0, 1, 2].map((users) => ({ users, events: users })),
    });
    expect(await bot.months()).toEqual([{ month: '2025-03', users: 2, usersMargin: 0, userDays: 3, events: 3 }]);

    await bot.updates([message(3, on('03-01')), message(1, on('02-28'))]);
    expect(await bot.months()).toMatchObject([
      { month: '2025-02', users: 1 },
      { month: '2025-03', users: 3 },
    ]);
    expect(await bot.stats('2025-02-01', '2025-03-31')).toMatchObject({ users: 3 });
    expect(await bot.stats('2025-03-02', '2025-03-31')).toMatchObject({ users: 2 });
  });

  test('windows, new users, stickiness and return rates', async () => {
    const bot = await newBot();
    await bot.updates([...messages(1, 4, on('02-20')), ...messages(3, 5, on('02-21')), ...messages(4, 6, on('02-27'))]);
    const { days, ...range } = await bot.stats('2025-02-20', '2025-03-10');
    expect(days[0]).toMatchObject({ newUsers: { value: 4 }, return1: { value: 0.5 }, return7: { value: 0.25 } });
    expect(days[1]).toMatchObject({ users7: { value: 5 }, newUsers: { value: 1 }, stickiness: { value: 0.6 } });
    expect(days[7]).toMatchObject({ users7: { value: 4 }, users30: { value: 6 }, newUsers: { value: 1 } });
    expect(range).toMatchObject({ users: 6, newUsers: { value: 6 }, users7: { value: 0 }, users30: { value: 6 } });

    await bot.updates(message(6, on('01-15')));
    expect((await bot.stats('2025-02-27')).newUsers).toMatchObject({ value: 0 });
  });

  test('a return rate waits for its second day to end, and windows move on without events', async () => {
    const bot = await newBot();
    await bot.updates([message(1, on('03-09')), message(1)]);
    expect(await bot.stats('2025-03-09')).toMatchObject({ return1: null });
    context.app.setTime(NOW + 40 * DAY);
    expect(await bot.stats('2025-03-09')).toMatchObject({ return1: { value: 1 } });
    const { days } = await bot.stats('2025-04-08', '2025-04-09');
    expect(days.map(({ users30 }) => users30.value)).toEqual([1, 0]);
    expect(await bot.get('summary')).toMatchObject({
      users30: { value: 0 },
      previousUsers30: { value: 1 },
      lastEventAt: '2025-03-10T12:00:00.000Z',
    });
  });

  test('days of downtime keep their windows where an event comes before the job does', async () => {
    const bot = await newBot();
    await bot.updates(messages(1, 2));
    await runJobAt(NOW);
    context.app.setTime(NOW + 3 * DAY);
    await bot.updates(message(3, { at: NOW + 3 * DAY }));
    const { days } = await bot.stats('2025-03-10', '2025-03-13');
    expect(days.map(({ users7 }) => users7.value)).toEqual([2, 2, 2, 3]);
    expect(days.map(({ users30 }) => users30.value)).toEqual([2, 2, 2, 3]);
  });

  test('channels and kinds by day', async () => {
    const bot = await newBot({ channelRules: [{ match: 'exact', payload: 'ads' }] });
    await bot.updates([1, 1, 2].map((user, index) => message(user, on(index ? '03-09' : '03-08', '/start ads'))));
    expect((await bot.get('channel-days', '2025-03-01', '2025-03-10')).rows).toEqual([
      { date: '2025-03-08', name: 'ads', events: 1, users: 1 },
      { date: '2025-03-09', name: 'ads', events: 2, users: 2 },
    ]);
    expect(await bot.rows('channel', '2025-03-01', '2025-03-10')).toMatchObject([{ events: 3, users: 2 }]);
    expect((await bot.get('kind-days', '2025-03-09')).rows).toEqual([
      { date: '2025-03-09', name: 'message', events: 2 },
    ]);
  });

  test('a channel never has more users than starts', async () => {
    const bot = await newBot({ id: 'overshoot', channelRules: [{ match: 'exact', payload: 'ads' }] });
    await bot.updates(messages(1, 1_000, { text: '/start ads' }));
    // The day's sketch holds the same users, and this bot's errs upwards.
    expect((await bot.stats()).users).toBeGreaterThan(1_000);
    expect(await bot.rows('channel')).toMatchObject([{ events: 1_000, users: 1_000, usersMargin: 17 }]);
    expect((await bot.get('channel-days')).rows).toMatchObject([{ events: 1_000, users: 1_000 }]);
  });

  test('numbers outlive their sketches, and a union that needs those is missing, never partial', async () => {
    const bot = await newBot({
      retentionDays: 35,
      retentionMonths: 2,
      channelRules: [{ match: 'exact', payload: 'ads' }],
    });
    await bot.updates([message(1, on('03-01', '/start ads')), message(1), message(2)]);
    await runJobAt('2025-04-05T23:59Z');
    expect(await bot.stats('2025-03-01', '2025-03-05')).toMatchObject({ users: 1 });

    await runJobAt('2025-04-06T00:00Z');
    const missing = { users: null, usersMissing: 'expired' };
    expect(await bot.stats('2025-03-01', '2025-03-05')).toMatchObject({ ...missing, events: 1, userDays: 1 });
    expect(await bot.rows('channel', '2025-03-01', '2025-03-05')).toMatchObject([{ events: 1, ...missing }]);
    const oneDay = await bot.stats('2025-03-01');
    expect([oneDay.users, oneDay.usersMissing]).toEqual([1, undefined]);
    expect(await bot.rows('channel', '2025-03-01')).toEqual([{ name: 'ads', events: 1, users: 1, usersMargin: 0 }]);
    expect(await bot.stats('2020-01-01', '2025-03-31')).toMatchObject({ users: 2 });
    await bot.updates(message(3, on('03-03')));
    expect(await bot.stats('2025-03-03')).toMatchObject({ users: 1, users7: { value: 1 } });

    await runJobAt('2025-06-01T00:00Z');
    expect(await sketchRows(bot.id)).toEqual([]);
    expect(await context.app.db.prisma.botMark.count({ where: { botId: bot.id } })).toBe(0);
    expect((await context.redis?.keys(`tg:uv*{${bot.id}}*`)) ?? []).toEqual([]);
    expect(await bot.stats('2025-03-01', '2025-03-31')).toMatchObject({ users: 3, userDays: 4 });
    expect(await bot.stats('2025-03-01', '2025-03-30')).toMatchObject(missing);
    expect(await bot.months()).toMatchObject([{ users: 3, events: 4 }]);
  });

  test('the job catches up after a downtime longer than the retention', async () => {
    const bot = await newBot({ retentionDays: 35 });
    await bot.updates([message(1, on('03-09')), message(2)]);
    await runJobAt(NOW + 100 * DAY);
    expect(await sketchRows(bot.id)).toEqual([{ span: 'month' }]);
    expect(await bot.stats()).toMatchObject({ userDays: 1, users7: { value: 2 } });
    await bot.updates([1, 3].map((user) => message(user, { at: NOW + 100 * DAY })));
    expect(await bot.stats('2025-06-18')).toMatchObject({ users: 2, newUsers: { value: 1 } });
  });

  test('a shorter retention applies at once, and a longer one brings nothing back', async () => {
    const bot = await newBot();
    await bot.updates([message(1, on('01-10')), message(2, on('01-20'))]);
    await context.app.api.patch(bot.path, { retentionDays: 35 });
    expect(await sketchRows(bot.id)).toEqual([{ span: 'month' }]);
    await context.app.api.patch(bot.path, { retentionDays: 90 });
    expect(await bot.updates(message(3, on('01-10')))).toMatchObject({ rejected: [{ code: 'too_old' }] });
    expect(await bot.stats('2025-01-10')).toMatchObject({ users: 1, days: [{ users: 1, notes: [] }] });
    expect(await bot.stats('2025-01-10', '2025-01-11')).toMatchObject({ users: null });
  });

  test('an audit compares a sample with its sketch, and ends by itself', async () => {
    const { api, db } = context.app;
    const bot = await newBot();
    const samples = async () =>
      (await db.prisma.botAuditMember.count({ where: { botId: bot.id } })) +
      ((await context.redis?.scard(`tg:audit:{${bot.id}}:exact`)) ?? 0);
    await bot.updates(message(5_000));
    expect([await bot.get('audit'), await samples()]).toEqual([{ state: 'off', result: null }, 0]);

    await api.put(`${bot.path}/audit`, { hours: 2, oneIn: 1 });
    await bot.updates([...messages(1, 5), ...messages(1, 5)]);
    expect(await bot.get('audit')).toMatchObject({
      state: 'running',
      result: { exact: 5, estimate: 5, withinTheory: true },
    });
    expect(await api.delete(`${bot.path}/audit`)).toMatchObject({ state: 'ended', result: { exact: 5 } });
    expect(await samples()).toBe(0);

    await api.put(`${bot.path}/audit`, { hours: 2, oneIn: 4 });
    await bot.updates(messages(1, 1_000));
    const { result } = await bot.get('audit');
    expect(result).toMatchObject({ exact: await samples(), withinTheory: true });
    expect(Math.abs(result.exact - 250)).toBeLessThan(70);
    if (context.redis) expect(await context.redis.ttl(`tg:audit:{${bot.id}}:exact`)).toBeCloseTo(7_200, -2);
    await runJobAt(NOW + 2 * HOUR);
    await bot.updates(messages(2_001, 2_100));
    expect(await bot.get('audit')).toEqual({ state: 'ended', result });
    expect(await db.prisma.botAuditMember.count({ where: { botId: bot.id } })).toBe(0);
  });
});
