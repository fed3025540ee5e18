import { describe, expect, test } from 'vitest';
import { footfall } from '@/sdk/src/telegram';
import { LIBRARIES, messageUpdate, person } from '@/tests/support/bot-libraries';
import { addBot, BOT_STORES, NOW, useBotApp } from '@/tests/support/bots';

const SECONDS = NOW / 1_000;
const channelRules = [{ match: 'prefix', payload: 'src_' }];
const inGroup = { chat: { id: -100, type: 'supergroup' } };
const COMMANDS = [
  messageUpdate(1, 1, SECONDS, '/start@another_bot src_blog', inGroup),
  messageUpdate(2, 2, SECONDS, '/help@another_bot', inGroup),
  messageUpdate(3, 3, SECONDS, '/start@Test_Bot src_ads', inGroup),
];

/** In the shape of aiogram's `model_dump()`: its own name for `from`, and null for every absent field. */
function dumped(updateId: number, fields: object) {
  const absent = { sender_chat: null, left_chat_member: null, sender_business_bot: null, edit_date: null, text: null };
  const message = { message_id: 1, date: SECONDS, ...inGroup, from_user: null, ...absent, ...fields };
  return { update_id: updateId, edited_message: null, message, callback_query: null, poll: null };
}

describe.each(BOT_STORES)('reading updates on $store with $database', (stores) => {
  const context = useBotApp(stores);

  async function send(way: string, settings: object, updates: object[]) {
    const bot = await addBot(context.app, { channelRules, ...settings });
    const sent: string[] = [];
    const middleware = footfall({
      url: 'http://footfall.test',
      botId: bot.id,
      key: bot.key,
      now: () => NOW,
      fetch: (url, init) => (sent.push(String(init?.body)), context.app.fetch(String(url), init)),
    });
    const feeds = {
      raw: (update: object) => bot.updates(update),
      bare: (update: object) => middleware({ update }, async () => {}),
      grammY: LIBRARIES.grammY(middleware),
      Telegraf: LIBRARIES.Telegraf(middleware),
    };
    for (const update of updates) await feeds[way](update);
    expect(await middleware.flush(30_000)).toBe(true);
    expect(sent.join()).not.toContain('another_bot');
    return bot;
  }

  test.each([
    ['raw', 'test_bot'],
    ['bare', 'test_bot'],
    ['grammY', null],
    ['Telegraf', null],
  ])('another bot’s command is a plain message: %s, with the username set to %s', async (way, username) => {
    const bot = await send(way, { username }, COMMANDS);
    expect(await bot.stats()).toMatchObject({ events: 3, users: 3, unmatchedStarts: 0 });
    expect(await bot.rows('command')).toMatchObject([{ name: '/start', events: 1 }]);
    expect(await bot.rows('channel')).toMatchObject([{ name: 'ads', events: 1 }]);
  });

  test.each(['raw', 'bare'])('aiogram’s dumps count their users on their days: %s', async (way) => {
    const bot = await send(way, {}, [
      dumped(1, { from_user: person(1), text: '/start src_blog' }),
      dumped(2, { from_user: person(2), date: '2025-03-09T23:59:00Z' }),
      dumped(3, { from_user: person(3), left_chat_member: person(3) }),
      dumped(4, {}),
      dumped(4, {}),
    ]);
    expect(await bot.stats()).toMatchObject({ events: 3, users: 1, eventsWithoutUser: 2, eventsMissingUser: 1 });
    expect(await bot.stats('2025-03-09')).toMatchObject({ events: 1, users: 1 });
    expect(await bot.rows('channel')).toMatchObject([{ name: 'blog', users: 1 }]);
    expect(await bot.get('health')).toMatchObject({ eventsMissingUser: 1 });
  });
});
