import { createHmac } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { NAME_CAPS } from '@/lib/bots/model/counters';
import { createHasher } from '@/lib/bots/model/hasher';
import { addBot, BOT_STORES, DAY, HOUR, message, messages, NOW, useBotApp } from '@/tests/support/bots';
import { HLL_SECRET } from '@/tests/support/fixed-secret';

const seconds = (time: number | string) => new Date(time).getTime() / 1000;
const person = { id: 42, is_bot: false };

describe.each(BOT_STORES)('intake on $store with $database', (stores) => {
  const context = useBotApp(stores);
  const newBot = (settings = {}) => addBot(context.app, settings);

  describe('counts once', () => {
    test('ten messages of one user', async () => {
      const bot = await newBot();
      for (let sent = 0; sent < 10; sent++) await bot.updates(message(7));
      expect(await bot.stats()).toMatchObject({ events: 10, users: 1, duplicates: 0 });
    });

    test('an update sent again, at the same moment, or twice in a batch', async () => {
      const bot = await newBot();
      const update = message(7, { id: 100 });
      expect(await bot.updates(update)).toEqual({ accepted: 1, duplicates: 0, rejected: [] });
      expect(await bot.updates(update)).toEqual({ accepted: 0, duplicates: 1, rejected: [] });
      const together = await Promise.all([1, 2, 3].map(() => bot.updates(message(7, { id: 101 }))));
      expect(together.map(({ accepted }) => accepted).sort()).toEqual([0, 0, 1]);
      expect(await bot.updates([102, 102].map((id) => message(7, { id })))).toMatchObject({
        accepted: 1,
        duplicates: 1,
      });
      expect(await bot.stats()).toMatchObject({ events: 3, users: 1, duplicates: 4 });
    });

    test('a retry on the next day, 47 hours later', async () => {
      const bot = await newBot();
      const batch = [{ updateId: 5 }, { id: 'a' }];
      await bot.events(batch);
      context.app.setTime(NOW + 47 * HOUR);
      expect(await bot.events(batch)).toMatchObject({ accepted: 0, duplicates: 2 });
    });

    test('ids that fall, lie far apart or share a bit position', async () => {
      const bot = await newBot();
      const updates = [900_000_000, 300_000_000, 0, 1023, 1024, 2 ** 32, 2 ** 53 - 1].map((id) => message(7, { id }));
      expect(await bot.updates(updates)).toMatchObject({ accepted: 7 });
      expect(await bot.updates(updates)).toMatchObject({ duplicates: 7 });
    });

    test('for each bot, and for each kind of id', async () => {
      const [one, two] = [await newBot(), await newBot()];
      for (const bot of [one, two]) expect(await bot.updates(message(7, { id: 1 }))).toMatchObject({ accepted: 1 });
      expect(await one.events({ id: 1 })).toMatchObject({ accepted: 1 });
      expect(await one.events([{ id: '1' }, { updateId: 1 }])).toMatchObject({ duplicates: 2 });
      const hasher = createHasher(HLL_SECRET);
      expect(hasher.pseudonym(one.id, '7')).not.toBe(hasher.pseudonym(two.id, '7'));
    });
  });

  describe('who and when', () => {
    test.each([0, seconds(NOW - 7 * DAY)])('a callback whose message is dated %i counts today', async (date) => {
      const bot = await newBot();
      await bot.updates({ update_id: 1, callback_query: { from: person, message: { date } } });
      expect(await bot.stats()).toMatchObject({ events: 1, users: 1 });
    });

    test('an edit does not make its author a user', async () => {
      const bot = await newBot();
      const original = message(42, { at: '2025-03-07T10:00Z' });
      const edit = { ...original.message, edit_date: seconds('2025-03-08T10:00Z') };
      await bot.updates([original, { update_id: 9_000_000, edited_message: edit }]);
      expect((await bot.stats('2025-03-07', '2025-03-08')).days).toMatchObject([
        { users: 1, events: 1 },
        { users: 0, events: 1 },
      ]);
    });

    test('Telegram itself, anonymous admins, polls, channel posts and unknown kinds are no users', async () => {
      const bot = await newBot();
      const anonymous = message(1_087_968_824);
      const receipt = await bot.updates([
        message(777_000),
        { ...anonymous, message: { ...anonymous.message, sender_chat: { id: -1 } } },
        { update_id: 9_000_001, poll: { id: '1' } },
        { update_id: 9_000_002, channel_post: { date: seconds(NOW) } },
        { update_id: 9_000_003, invented_next_year: { from: person } },
      ]);
      expect(receipt).toMatchObject({ accepted: 5 });
      expect(await bot.stats()).toMatchObject({ events: 5, users: 0, eventsWithoutUser: 5 });
    });

    test('users equal in their low 32 bits are two', async () => {
      const bot = await newBot();
      await bot.updates([message(5_000_000_000), message(705_032_704)]);
      expect(await bot.stats()).toMatchObject({ users: 2 });
    });

    test.each([
      ['Europe/Moscow', '2025-03-09', '0'],
      ['UTC', '2025-03-08', '21'],
    ])('days and hours are those of %s', async (timeZone, date, hour) => {
      const bot = await newBot({ timeZone });
      await bot.updates(message(1, { at: 1_741_469_400_000 }));
      const { days } = await bot.stats('2025-03-08', '2025-03-09');
      expect(days.filter(({ events }) => events)).toMatchObject([{ date, users: 1 }]);
      expect((await bot.rows('hour', date)).filter(({ events }) => events)).toEqual([{ name: hour, events: 1 }]);
    });

    test('42, "42" and user 42 of an update are one user, and a session is another', async () => {
      const bot = await newBot();
      await bot.events([
        { id: 'a', user: 42 },
        { id: 'b', user: '42', session: 'ignored' },
      ]);
      await bot.updates(message(42));
      expect(await bot.stats()).toMatchObject({ events: 3, users: 1 });
      await bot.events([
        { id: 'c', session: '42' },
        { id: 'd', user: null },
      ]);
      expect(await bot.stats()).toMatchObject({ events: 5, users: 2 });
    });

    test('a pseudonym is its user, unless it was made with another secret', async () => {
      const bot = await newBot();
      const signed = (id: string, secret: string) => {
        const hmac = (text: string) => createHmac('sha256', secret).update(text).digest('hex');
        return { id, pseudonym: hmac(`${bot.id}|42`), fingerprint: hmac('footfall:fingerprint').slice(0, 16) };
      };
      const { rejected } = await bot.events([{ id: 'a', user: 42 }, signed('b', HLL_SECRET), signed('c', 'another')]);
      expect(rejected).toMatchObject([{ index: 2, code: 'wrong_secret' }]);
      expect(await bot.stats()).toMatchObject({ events: 2, users: 1, rejected: 1 });
    });

    test('blocks and unblocks come from private chats only', async () => {
      const bot = await newBot();
      const change = (update_id: number, type: string, status: string) => ({
        update_id,
        my_chat_member: { date: seconds(NOW), from: person, chat: { type }, new_chat_member: { status } },
      });
      await bot.updates([
        change(1, 'private', 'kicked'),
        change(2, 'private', 'kicked'),
        change(3, 'private', 'member'),
        change(4, 'group', 'kicked'),
      ]);
      expect(await bot.stats()).toMatchObject({ events: 4, users: 0, blocks: 2, unblocks: 1 });
    });
  });

  describe('names', () => {
    test('a payload becomes a channel only by a rule', async () => {
      const channelRules = [
        { match: 'exact', payload: 'ads' },
        { match: 'prefix', payload: 'ref_', channel: '邀请 {x}' },
        { match: 'prefix', payload: 'src-' },
      ];
      const bot = await newBot({ channelRules });
      const texts = ['/start ads', '/start@my_bot ads', '/start ref_555', '/start src-blog', '/start token', '/start'];
      await bot.updates([
        ...texts.map((text, user) => message(user + 1, { text })),
        message(1, { text: '/start ads' }),
      ]);
      expect(await bot.rows('channel')).toMatchObject([
        { name: 'ads', events: 3, users: 2 },
        { name: 'blog', events: 1, users: 1 },
        { name: '邀请 {x}', events: 1, users: 1 },
      ]);
      expect(await bot.stats()).toMatchObject({ unmatchedStarts: 1 });
      expect(await bot.rows('command')).toMatchObject([{ name: '/start', events: 7, users: 6 }]);
      const reply = await context.app.fetch(`/api/v1${bot.path}/channel-rules`, {
        headers: { authorization: `Bearer ${bot.key}` },
      });
      expect(await reply.json()).toEqual({ rules: channelRules });
    });

    test('only listed commands are named, where there is a list', async () => {
      const bot = await newBot({ commands: ['Help'] });
      await bot.updates(['/HELP me', '/secret'].map((text) => message(1, { text })));
      expect(await bot.rows('command')).toMatchObject([
        { name: '/help', events: 1, users: 1 },
        { name: 'other', events: 1, users: 1 },
      ]);
    });

    test.each(['channel', 'kind', 'command'] as const)('names of %s beyond the cap are "other"', async (facet) => {
      const bot = await newBot();
      const cap = NAME_CAPS[facet];
      const events = Array.from({ length: cap + 5 }, (_, n) => ({
        id: `e${n}`,
        user: n,
        [facet]: `n${n % 10}_${Math.floor(n / 10)}`,
      }));
      await bot.events(events.slice(0, cap - 1));
      await bot.stats();
      await bot.events([...events.slice(cap - 1), { ...events[0], id: 'again' }]);
      const rows = await bot.rows(facet);
      expect(rows).toHaveLength(cap + 1);
      expect(rows[0]).toMatchObject({ events: 2 });
      expect(rows.at(-1)).toMatchObject({ name: 'other', events: 5, ...(facet === 'channel' && { users: 5 }) });
    });
  });

  describe('refuses', () => {
    test('one item of a batch, and counts the rest', async () => {
      const bot = await newBot();
      const receipt = await bot.updates([message(1), { message: {} }, message(2)]);
      expect(receipt).toMatchObject({
        accepted: 2,
        rejected: [{ index: 1, reason: expect.stringContaining('update_id') }],
      });
      expect(await bot.send('updates', '42')).toMatchObject({ status: 200, body: { rejected: [{ index: 0 }] } });
      expect(await bot.stats()).toMatchObject({ events: 2, rejected: 2, errorRate: 0.5 });
    });

    test('events beyond the retention or over a day ahead, without using up their ids', async () => {
      const bot = await newBot({ retentionDays: 35 });
      const times = ['2025-02-02T23:59:59Z', '2025-02-03T00:00:00Z', NOW + DAY, NOW + DAY + 1000].map(seconds);
      const { rejected } = await bot.events([...times, -1e300, 1e300].map((at, id) => ({ id, at })));
      expect(rejected.map(({ index, code }) => `${index} ${code}`)).toEqual([
        '0 too_old',
        '3 in_future',
        '4 too_old',
        '5 in_future',
      ]);
      expect(await bot.events({ id: 0 })).toMatchObject({ accepted: 1 });
    });

    test('a body that is not JSON, and a batch of more than 1,000', async () => {
      const bot = await newBot();
      expect(await bot.send('updates', '{')).toMatchObject({ status: 400, body: { error: { code: 'invalid_json' } } });
      expect(await bot.send('updates', messages(1, 1001))).toMatchObject({ status: 400 });
      expect(await bot.updates([])).toEqual({ accepted: 0, duplicates: 0, rejected: [] });
      expect(await bot.updates(messages(1, 1000))).toMatchObject({ accepted: 1000 });
    });

    test('any key but the bot’s own, in either header', async () => {
      const [bot, other] = [await newBot(), await newBot()];
      const status = async (headers: object) => (await bot.send('updates', message(1), headers)).status;
      expect(await status({})).toBe(401);
      expect(await status({ authorization: `Bearer ${other.key}` })).toBe(401);
      expect(await status({ 'x-telegram-bot-api-secret-token': bot.key })).toBe(200);
      expect(
        await status({ 'x-telegram-bot-api-secret-token': 'the-bots-own', authorization: `Bearer ${bot.key}` }),
      ).toBe(200);
      expect(await bot.get('health')).toMatchObject({
        faults: [{ date: '2025-03-10', reason: 'wrong_key', count: 2 }],
      });
    });
  });

  test('marks are forgotten after 48 hours', async () => {
    const bot = await newBot();
    const batch = [{ updateId: 5 }, { id: 'a' }];
    await bot.events(batch);
    // Redis keeps its own time.
    for (const key of (await context.redis?.keys(`tg:seen:{${bot.id}}:*`)) ?? []) {
      expect(await context.redis.ttl(key)).toBeCloseTo(48 * 3_600, -2);
      await context.redis.del(key);
    }
    context.app.setTime(NOW + 48 * HOUR);
    expect(await bot.events(batch)).toMatchObject({ accepted: 2 });
  });

  test('a report of dropped updates counts once, and is no event', async () => {
    const bot = await newBot();
    await bot.events([{ id: 'drop', dropped: 3 }, { id: 'drop', dropped: 3 }, { id: 'e' }]);
    expect(await bot.stats()).toMatchObject({ events: 1, duplicates: 0, dropped: 3, errorRate: 0.75 });
  });
});
