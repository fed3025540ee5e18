import { describe, expect, test } from 'vitest';
import { rollUpBots } from '@/lib/bots/rollup/jobs';
import { addBot, BOT_STORES, DAY, message, messages, NOW, useBotApp } from '@/tests/support/bots';

const SHORT = { retentionDays: 35, retentionMonths: 1 };
const on = (date: string) => ({ at: `${date}T10:00Z` });

describe.each(BOT_STORES)('lifetime users on $store with $database', (stores) => {
  const context = useBotApp(stores);
  const runJobOn = (date: string) => (context.app.setTime(`${date}T12:00Z`), rollUpBots(context.app.runtime.bots));
  const lifetimeRows = (botId: string) => context.app.db.prisma.botLifetime.count({ where: { botId } });
  const newUsers = async (bot, date: string) => (await bot.stats(date)).newUsers?.value;

  test('without the setting nothing outlives retention, and someone who returns is new again', async () => {
    const bot = await addBot(context.app, SHORT);
    await bot.updates(messages(1, 3));
    await runJobOn('2025-08-01');
    await bot.updates(message(1, on('2025-08-01')));
    expect(await bot.stats('2025-08-01')).toMatchObject({
      newUsers: { value: 1 },
      lifetimeUsers: null,
      lifetimeSince: null,
    });
    expect(await lifetimeRows(bot.id)).toBe(0);
  });

  test('users outlive their sketches, also where no job ran while they expired', async () => {
    const bot = await addBot(context.app, { ...SHORT, keepLifetime: true });
    expect(await bot.stats()).toMatchObject({ lifetimeUsers: { value: 0, margin: 0 }, lifetimeSince: null });
    await bot.updates([...messages(1, 3, on('2025-02-20')), ...messages(3, 5)]);
    await runJobOn('2025-03-10');
    await runJobOn('2026-01-15');
    expect(await context.app.db.prisma.botSketch.count({ where: { botId: bot.id } })).toBe(0);

    await bot.updates(messages(5, 6, on('2026-01-15')));
    expect(await bot.stats('2026-01-15')).toMatchObject({
      newUsers: { value: 1 },
      lifetimeUsers: { value: 6, margin: 0 },
      lifetimeSince: '2025-02-20',
    });
    expect([await newUsers(bot, '2025-02-20'), await newUsers(bot, '2025-03-10')]).toEqual([3, 2]);
  });

  test('nobody is known before the day they came, when a late event has the days worked out again', async () => {
    const bot = await addBot(context.app, { ...SHORT, keepLifetime: true });
    await bot.updates([message(1, on('2025-02-04')), message(2, on('2025-02-20')), message(3)]);
    await runJobOn('2025-03-20');
    await bot.updates(messages(1, 4, on('2025-02-15')));
    // User 1 came on a day that has expired since. The other three now came first on the 15th.
    const days = ['2025-02-15', '2025-02-20', '2025-03-10'];
    expect(await Promise.all(days.map((date) => newUsers(bot, date)))).toEqual([3, 0, 0]);
    expect((await bot.stats()).lifetimeUsers).toEqual({ value: 4, margin: 0 });
  });

  test('turning it on takes in the months that are kept, and a shorter retention then loses nobody', async () => {
    const bot = await addBot(context.app, { retentionDays: 70 });
    await bot.updates([message(1, on('2025-01-05')), message(2, on('2025-02-03')), message(3, on('2025-02-25'))]);
    // Of February's days, only those from the 15th on are left.
    await runJobOn('2025-04-26');
    await context.app.api.patch(bot.path, { keepLifetime: true, retentionMonths: 1 });
    expect(await bot.stats()).toMatchObject({ lifetimeUsers: { value: 3 }, lifetimeSince: '2025-01-05' });

    await bot.updates(messages(1, 4, on('2025-03-01')));
    expect([await newUsers(bot, '2025-02-25'), await newUsers(bot, '2025-03-01')]).toEqual([1, 1]);
    await context.app.api.patch(bot.path, { retentionDays: 35 });
    await runJobOn('2025-12-01');
    expect(await context.app.db.prisma.botSketch.count({ where: { botId: bot.id } })).toBe(0);
    expect(await bot.stats()).toMatchObject({ lifetimeUsers: { value: 4 }, lifetimeSince: '2025-01-05' });
  });

  test('turning it off deletes what is beyond retention, and turning it on again brings nothing back', async () => {
    const bot = await addBot(context.app, { ...SHORT, keepLifetime: true });
    await bot.updates(messages(1, 3));
    await runJobOn('2025-03-10');
    await runJobOn('2025-08-01');
    await bot.updates(message(4, on('2025-08-01')));
    expect(await lifetimeRows(bot.id)).toBe(1);

    await context.app.api.patch(bot.path, { keepLifetime: false });
    expect(await lifetimeRows(bot.id)).toBe(0);
    await context.app.api.patch(bot.path, { keepLifetime: true });
    expect(await bot.stats()).toMatchObject({ lifetimeUsers: { value: 1 }, lifetimeSince: '2025-08-01' });
  });

  test('a year of days gives the estimate of one sketch of all their users', async () => {
    const bot = await addBot(context.app, { ...SHORT, keepLifetime: true });
    for (let step = 0; step < 12; step++) {
      const at = NOW + step * 31 * DAY;
      context.app.setTime(at);
      await bot.updates(messages(step * 200 + 1, step * 200 + 300, { at }));
      await rollUpBots(context.app.runtime.bots);
    }
    const { value, margin } = (await bot.stats()).lifetimeUsers;
    expect(Math.abs(value - 2_500)).toBeLessThanOrEqual(margin);
    expect(margin).toBeLessThan(50);
  });
});
