import { describe, expect, test } from 'vitest';
import { rollUpBots } from '@/lib/bots/rollup/jobs';
import { addBot, BOT_STORES, DAY, message, messages, NOW, useBotApp } from '@/tests/support/bots';
import { nextId } from '@/tests/support/numbering';

const on = (date: string, text?: string) => ({ at: `2025-${date}T10:00Z`, text });
const event = (user: number | undefined, date: string, facts = {}) => ({
  id: `event${nextId.update++}`,
  user,
  at: on(date).at,
  ...facts,
});
const MARCH = ['2025-03-01', '2025-03-10'] as const;

describe.each(BOT_STORES)('the users of a bot’s lists on $store with $database', (stores) => {
  const context = useBotApp(stores);

  test('three purchases by two people are three events and two users', async () => {
    const bot = await addBot(context.app);
    const purchase = { kind: 'purchase' };
    await bot.events([event(1, '03-08', purchase), event(1, '03-09', purchase), event(2, '03-09', purchase)]);
    await bot.events(event(undefined, '03-09', { kind: 'cron' }));
    await bot.updates([message(1, on('03-08', '/help')), message(1, on('03-09', '/help'))]);
    expect(await bot.rows('kind', ...MARCH)).toEqual([
      { name: 'purchase', events: 3, users: 2, usersMargin: 0 },
      { name: 'message', events: 2, users: 1, usersMargin: 0 },
      { name: 'cron', events: 1, users: 0, usersMargin: 0 },
    ]);
    expect(await bot.rows('command', ...MARCH)).toEqual([{ name: '/help', events: 2, users: 1, usersMargin: 0 }]);
  });

  test('users are never more than events', async () => {
    const bot = await addBot(context.app);
    for (const [index, letter] of [...'abcdef'].entries()) {
      await bot.updates(messages(1 + index * 900, (index + 1) * 900, { text: `/${letter}` }));
    }
    const users = (await bot.rows('command')).map((row) => row.users);
    expect(Math.max(...users)).toBe(900);
    expect(Math.min(...users)).toBeGreaterThan(880);
  });

  test('the last row counts the users of every name without a row, each once', async () => {
    const bot = await addBot(context.app);
    const commands = (letter: string, date: string, user: (index: number) => number) =>
      Array.from({ length: 100 }, (_, index) => message(user(index), on(date, `/${letter}${index}`)));
    await bot.updates([...commands('a', '03-07', () => 1), ...commands('a', '03-07', () => 2)]);
    await bot.updates([...commands('b', '03-08', (index) => 3 + (index % 2)), ...commands('c', '03-09', () => 4)]);
    await bot.updates(message(5, on('03-09', '/beyond_the_cap')));
    const rows = await bot.rows('command', ...MARCH);
    expect(rows.slice(0, 100).every(({ users }) => users === 2)).toBe(true);
    expect(rows.slice(100)).toEqual([{ name: 'other', events: 201, users: 3, usersMargin: 0 }]);
  });

  test('a row that needs an expired sketch keeps its events and gives no users', async () => {
    const bot = await addBot(context.app, { retentionDays: 35 });
    await bot.updates([message(1, on('02-10', '/old')), message(2, on('03-10', '/old'))]);
    await bot.updates(message(1, on('03-10', '/recent')));
    context.app.setTime(NOW + 20 * DAY);
    await rollUpBots(context.app.runtime.bots);
    expect(await bot.rows('command', '2025-02-01', '2025-03-10')).toEqual([
      { name: '/old', events: 2, users: null, usersMargin: null, usersMissing: 'expired' },
      { name: '/recent', events: 1, users: 1, usersMargin: 0 },
    ]);
  });

  test('the audience is listed by users, and says on which days it was counted', async () => {
    const bot = await addBot(context.app);
    const german = { language: 'de', premium: true, chat: 'private' };
    const english = { language: 'en', premium: false, chat: 'private' };
    await bot.events(event(9, '03-07', german));
    const audience = (facet: string) => bot.get(`breakdown/${facet}`, ...MARCH);
    expect(await audience('language')).toMatchObject({ rows: [], measureAudience: false, measured: null });

    await context.app.api.patch(bot.path, { measureAudience: true });
    await bot.events([event(1, '03-08', german), event(1, '03-08', german), event(2, '03-08', english)]);
    await bot.events([event(1, '03-09', { ...german, chat: 'group' }), event(3, '03-09', english)]);
    const measured = { from: '2025-03-08', to: '2025-03-09', daysLeftOut: 1 };
    expect(await audience('language')).toMatchObject({
      rows: [
        { name: 'en', users: 2, events: 2 },
        { name: 'de', users: 1, events: 3 },
      ],
      measureAudience: true,
      measured,
    });
    const usersBy = async (facet: string) => (await audience(facet)).rows.map(({ name, users }) => `${name} ${users}`);
    expect(await usersBy('premium')).toEqual(['no 2', 'yes 1']);
    expect(await usersBy('chat')).toEqual(['private 3', 'group 1']);

    await context.app.api.patch(bot.path, { measureAudience: false });
    expect(await audience('chat')).toMatchObject({ rows: { length: 2 }, measureAudience: false, measured });
  });
});

describe('the users of a bot’s lists', () => {
  const context = useBotApp({ store: 'embedded' });

  test('are not measured where a row has events from before they were counted', async () => {
    const bot = await addBot(context.app);
    await bot.updates(message(1, on('03-08', '/help')));
    await context.app.db.prisma.botCount.deleteMany({ where: { botId: bot.id, name: 'detailedEvents' } });
    await bot.updates([message(2, on('03-09', '/help')), message(2, on('03-09', '/buy'))]);
    expect(await bot.rows('command', ...MARCH)).toEqual([
      { name: '/help', events: 2, users: null, usersMargin: null, usersMissing: 'not_measured' },
      { name: '/buy', events: 1, users: 1, usersMargin: 0 },
    ]);
    expect(await bot.rows('command', '2025-03-09')).toMatchObject([{ users: 1 }, { users: 1 }]);
  });
});
