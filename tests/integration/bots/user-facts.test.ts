import { describe, expect, test } from 'vitest';
import { only, savedDay } from '@/tests/support/bot-counters';
import { addBot, BOT_STORES, message, useBotApp } from '@/tests/support/bots';

const AUDIENCE = /^(language|premium|chat):/;

function messageWith(user: number, from: object, type = 'private') {
  const update = message(user);
  Object.assign(update.message.from, from);
  update.message.chat.type = type;
  return update;
}

describe.each(BOT_STORES)('what is counted of users, on $store with $database', (stores) => {
  const context = useBotApp(stores);
  const saved = (bot: { id: string }) => savedDay(context.app, bot.id);
  const updates = () => [
    messageWith(1, { language_code: 'pt-BR', is_premium: true }),
    messageWith(1, { language_code: 'pt-BR', is_premium: true }, 'supergroup'),
    messageWith(2, {}, 'group'),
    messageWith(3, { language_code: 'en', is_bot: true }),
  ];

  test('is who used each kind and command, and who did more than start', async () => {
    const bot = await addBot(context.app, { commands: ['/start', '/buy'] });
    const texts = [
      [1, '/start ad'],
      [2, '/start'],
      [2, '/buy'],
      [2, '/buy'],
      [3, '/secret'],
    ] as const;
    await bot.updates(texts.map(([user, text]) => message(user, { text })));
    await bot.events([
      { id: 'track:1:welcomed', user: 1, kind: 'welcomed', tracked: true },
      { id: 'launch', user: 4, channel: 'ad' },
    ]);
    expect((await saved(bot)).users).toEqual({
      all: 4,
      'kind:message': 3,
      'kind:welcomed': 1,
      'kind:event': 1,
      'channel:ad': 1,
      'command:/start': 2,
      'command:/buy': 1,
      'command:other': 1,
      'total:beyondStart': 2,
    });
  });

  test('is their language, Premium and kind of chat, with the setting', async () => {
    const bot = await addBot(context.app, { measureAudience: true });
    await bot.updates(updates());
    await bot.events([
      { id: 1, user: 4, language: 'PT-br', chat: 'channel' },
      { id: 2, language: 'de', premium: true },
    ]);
    expect(only(AUDIENCE, (await saved(bot)).users)).toEqual({
      'language:pt-br': 2,
      'premium:yes': 1,
      'premium:no': 1,
      'chat:private': 1,
      'chat:group': 2,
      'chat:channel': 1,
    });
  });

  test('is none of those without it, whatever is sent', async () => {
    const bot = await addBot(context.app);
    await bot.updates(updates());
    const receipt = await bot.events([
      { id: 1, user: 4, language: 'en', premium: true, chat: 'group' },
      { id: 2, user: 4, language: 'English', premium: 1, chat: -100 },
    ]);
    expect(receipt).toEqual({ accepted: 2, duplicates: 0, rejected: [] });
    const { counts, users } = await saved(bot);
    expect(only(AUDIENCE, { ...counts, ...users })).toEqual({});
  });

  test('is asked for from a sender that withholds it, which is no error and counts nothing', async () => {
    const { app } = context;
    const bot = await addBot(app);
    const withholding = (key = bot.key) => ({ authorization: `Bearer ${key}`, 'Footfall-Audience': 'withheld' });
    expect((await bot.send('events', { id: 1, user: 1 }, withholding())).body).toEqual({
      accepted: 1,
      duplicates: 0,
      rejected: [],
    });

    await app.api.patch(bot.path, { measureAudience: true });
    expect(await bot.send('events', { id: 2, user: 2 }, withholding())).toMatchObject({
      status: 428,
      body: { error: { code: 'audience_wanted' } },
    });
    expect(await bot.events({ id: 2, user: 2, language: 'en' })).toMatchObject({ accepted: 1, measureAudience: true });
    expect(await bot.stats()).toMatchObject({ events: 2, duplicates: 0, rejected: 0, writeErrors: 0 });
    // The setting is told only to whoever has the key.
    expect((await bot.send('events', [], withholding('wrong'))).status).toBe(401);
  });
});
