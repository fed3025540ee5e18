import { describe, expect, test } from 'vitest';
import { loadBotCard } from '@/lib/bots/dashboard/load-dashboard';
import { addBot, BOT_STORES, botClient, DAY, HOUR, message, messages, NOW, useBotApp } from '@/tests/support/bots';

/** Day 0 is 10 March. */
const date = (day: number) => new Date(NOW + day * DAY).toISOString().slice(0, 10);
const rule = (payload: string) => ({ match: 'exact', payload });

describe.each(BOT_STORES)('what was being measured, on $store with $database', (stores) => {
  const context = useBotApp(stores);
  type Client = Awaited<ReturnType<typeof addBot>>;

  async function live(bot: Client, from: number, to: number, users: number, text = 'hello') {
    for (let day = from; day <= to; day++) {
      context.app.setTime(NOW + day * DAY);
      await bot.send('updates', messages(1, users, { at: NOW + day * DAY, text }));
    }
  }
  const findings = async (bot: Client, to: number) => (await bot.get('diagnosis', date(0), date(to))).rows;
  const replaceKey = async (bot: Client) =>
    botClient(context.app, { id: bot.id, ...(await context.app.api.post(`${bot.path}/key`)) });

  test('a replaced key is named until the right one comes, and its days are neither silence nor a norm', async () => {
    const old = await addBot(context.app);
    await live(old, 0, 7, 30);
    const bot = await replaceKey(old);
    await live(old, 8, 17, 30);
    expect((await bot.get('summary')).wrongKey).toMatchObject({ wasReplaced: true, isLikelyTheBot: true });
    expect(await bot.stats(date(7), date(17))).toMatchObject({ wrongKeys: 10, errorRate: 0, return1: null });
    const causes = (await findings(bot, 17)).map((day) => day.causes);
    expect(causes).toEqual(Array(10).fill([{ code: 'wrong_key', value: 1 }]));

    await live(bot, 18, 19, 30);
    expect((await bot.get('health')).wrongKey).toBeNull();
    expect((await findings(bot, 19))[0].date).toBe(date(17));
  });

  test('the warning follows the order of requests, and a stranger’s key does not pass for the bot’s', async () => {
    const bot = await addBot(context.app);
    const stranger = botClient(context.app, { id: bot.id, key: 'guess' });
    const warning = async () => (await bot.stats()).wrongKey;
    await stranger.send('updates', message(1));
    await bot.updates(message(1));
    expect(await warning()).toBeNull();
    await stranger.send('updates', message(1));
    expect(await warning()).toMatchObject({ wasReplaced: false, isLikelyTheBot: false });
    expect(await findings(bot, 0)).toEqual([]);
    context.app.setTime(NOW + 2 * HOUR);
    await stranger.send('updates', message(1));
    expect(await warning()).toMatchObject({ isLikelyTheBot: true });
  });

  test('a test event long before real traffic makes no norm and no comparison', async () => {
    const bot = await addBot(context.app);
    await bot.events({ id: 'test-1', user: 'test-user', kind: 'test' });
    await live(bot, 10, 13, 104);
    expect(await findings(bot, 13)).toEqual([]);
    expect(await bot.stats()).toMatchObject({ firstEventOn: date(0), trafficFrom: date(10) });
    expect(await bot.stats(date(0), date(13))).toMatchObject({ return1: { value: 1 }, return7: null });
    context.app.setTime(NOW + 59 * DAY);
    expect((await loadBotCard(context.app.runtime.bots, bot.id)).comparison).toBeNull();
    context.app.setTime(NOW + 69 * DAY);
    expect((await loadBotCard(context.app.runtime.bots, bot.id)).comparison).not.toBeNull();
  });

  test.each([
    { triedUntil: 4, trafficFrom: 13, unusualDays: 0 },
    { triedUntil: 11, trafficFrom: 0, unusualDays: 2 },
  ])('light use until day $triedUntil and a launch on day 13 have traffic from day $trafficFrom', async (given) => {
    const bot = await addBot(context.app);
    await live(bot, 0, given.triedUntil, 1);
    await live(bot, 13, 14, 104);
    expect((await bot.stats()).trafficFrom).toBe(date(given.trafficFrom));
    expect(await findings(bot, 14)).toHaveLength(given.unusualDays);
  });

  test('channels say when they had a rule', async () => {
    const bot = await addBot(context.app);
    const setRules = (...payloads: string[]) => context.app.api.patch(bot.path, { channelRules: payloads.map(rule) });
    const measured = async (from: number, to: number) =>
      (await bot.get('breakdown/channel', date(from), date(to))).measured;
    await live(bot, 0, 2, 2, '/start ads');
    await setRules('ads');
    await setRules('ads', 'blog');
    await live(bot, 3, 5, 2, '/start ads');
    await live(bot, 5, 5, 2, '/start blog');
    await setRules('blog');

    const sinceThen = [{ from: date(2), to: null }];
    expect(await measured(0, 1)).toEqual({ periods: [], names: [] });
    expect(await measured(3, 4)).toEqual({ periods: [{ from: null, to: null }], names: [] });
    expect(await measured(0, 6)).toEqual({
      periods: sinceThen,
      names: [
        { name: 'ads', periods: [{ from: date(2), to: date(5) }] },
        { name: 'blog', periods: sinceThen },
      ],
    });
  });

  test('a rule from before the first real event covers everything', async () => {
    const bot = await addBot(context.app);
    await bot.events({ id: 'test-1', user: 'test-user', kind: 'test' });
    await context.app.api.patch(bot.path, { channelRules: [rule('ads')] });
    await live(bot, 0, 0, 1, '/start ads');
    expect((await bot.get('breakdown/channel')).measured).toEqual({ periods: [{ from: null, to: null }], names: [] });
  });

  test('a new rule is not given as the cause of a rise', async () => {
    const bot = await addBot(context.app);
    await live(bot, 0, 7, 30, '/start ads');
    context.app.setTime(NOW + 8 * DAY);
    await context.app.api.patch(bot.path, { channelRules: [rule('ads')] });
    await live(bot, 8, 8, 90, '/start ads');
    expect(await findings(bot, 8)).toMatchObject([{ date: date(8), causes: [] }]);
  });

  test('commands say when they were counted by name', async () => {
    const bot = await addBot(context.app);
    await live(bot, 0, 1, 1, '/help');
    await live(bot, 1, 1, 1, '/start');
    await context.app.api.patch(bot.path, { commands: ['/start'] });
    await live(bot, 2, 2, 1, '/help');
    const untilThen = [{ from: null, to: date(1) }];
    expect((await bot.get('breakdown/command', date(0), date(2))).measured).toEqual({
      periods: untilThen,
      names: [{ name: '/help', periods: untilThen }],
    });
  });
});
