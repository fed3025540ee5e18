import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { footfall, type FootfallOptions, type FootfallProblem } from '@/sdk/src/telegram';
import { openApp, type App } from '@/tests/support/app';
import { callbackUpdate, LIBRARIES, membershipUpdate, messageUpdate, person } from '@/tests/support/bot-libraries';

const SECRET = 'a secret of enough length for the test, 密钥';
const NOW = Date.parse('2025-03-10T12:00:00Z') / 1_000;
const YESTERDAY = NOW - 86_400;
const INVITER = 6_100_000_001;
const channelRules = [
  { match: 'prefix', payload: 'src_' },
  { match: 'prefix', payload: 'ref_', channel: 'invitations' },
];

const user = (index: number) => 5_000_000_000 + index;
const group = { id: -100, type: 'supergroup', title: 'PrivateTitle' };
const UPDATES = [
  messageUpdate(1, user(1), YESTERDAY, '/start src_blog'),
  messageUpdate(2, user(2), NOW, `/start@test_bot ref_${INVITER}`),
  messageUpdate(3, user(3), NOW, '/start login_PrivateToken'),
  messageUpdate(4, user(1), NOW, '/Help private argument'),
  messageUpdate(4, user(1), NOW, '/Help private argument'),
  messageUpdate(5, 777_000, NOW),
  messageUpdate(6, 1_087_968_824, NOW, 'private text', { sender_chat: group }),
  callbackUpdate(7, user(4)),
  membershipUpdate(8, user(5), NOW, 'kicked'),
  membershipUpdate(9, user(5), NOW, 'member'),
  { update_id: 10, edited_message: { ...messageUpdate(0, user(6), YESTERDAY).message, edit_date: NOW } },
  { update_id: 11, poll_answer: { poll_id: '1', user: person(user(7)), option_ids: [0] } },
  { update_id: 12, message_reaction: { chat: group, user: person(user(8)), date: YESTERDAY, new_reaction: [] } },
  { update_id: 13, purchased_paid_media: { from: person(user(9)), paid_media_payload: 'private payload' } },
  { update_id: 14, channel_post: { message_id: 1, chat: group, date: NOW, text: 'private text' } },
  { update_id: 15, poll: { id: '1', question: 'private question' } },
  { update_id: 16, a_future_kind: { from: person(user(10)) } },
];

let app: App;
let bots = 0;
beforeAll(async () => void (app = await openApp({ env: { HLL_SECRET: SECRET } })));
afterAll(() => app.close());

async function addBot(options: Partial<FootfallOptions> = {}) {
  const { id, key } = await app.api.post('/bots', { id: `bot${bots++}`, channelRules });
  const sent: string[] = [];
  const problems: FootfallProblem[] = [];
  const network = { loseReplies: 0 };
  const middleware = footfall({
    url: 'http://footfall.test',
    botId: id,
    key,
    now: () => NOW * 1_000,
    onError: (problem) => problems.push(problem),
    async fetch(url, init) {
      sent.push(String(init?.body));
      const reply = await app.fetch(String(url), init);
      if (network.loseReplies-- > 0) throw new Error('the reply was lost');
      return reply;
    },
    ...options,
  });
  const postRaw = (updates: object[]) =>
    app.fetch(`/api/v1/bots/${id}/updates`, {
      method: 'POST',
      headers: { authorization: `Bearer ${key}` },
      body: JSON.stringify(updates),
    });
  const read = (route: string) => app.api.get(`/bots/${id}/${route}?from=2025-03-09&to=2025-03-10`);
  return { id, key, middleware, sent, problems, network, postRaw, read };
}

const ROUTES = ['stats', 'breakdown/channel', 'breakdown/kind', 'breakdown/command', 'breakdown/hour'];

describe.each(Object.entries(LIBRARIES))('the middleware in %s', (_, createBot) => {
  it.each([undefined, SECRET])('counts what the raw route counts, and sends no more (secret: %s)', async (secret) => {
    const [raw, bot] = [await addBot(), await addBot({ secret })];
    await raw.postRaw(UPDATES);
    const handleUpdate = createBot(bot.middleware);
    for (const update of UPDATES) await handleUpdate(update);
    expect(await bot.middleware.flush()).toBe(true);

    expect(await bot.read('stats')).toMatchObject({
      users: 7,
      events: 16,
      duplicates: 1,
      blocks: 1,
      unmatchedStarts: 1,
    });
    for (const route of ROUTES) expect(await bot.read(route)).toEqual(await raw.read(route));
    expect(bot.problems).toEqual([]);

    const wire = bot.sent.join();
    expect(wire).not.toMatch(/private/i);
    expect(wire).not.toContain(String(INVITER));
    expect(wire.includes(String(user(1)))).toBe(!secret);

    // The routes agree on who is who and on what was seen, so a bot can move from one to the other.
    await bot.postRaw([UPDATES[0]!, messageUpdate(99, user(4), NOW)]);
    expect(await bot.read('stats')).toMatchObject({ users: 7, events: 17, duplicates: 2 });
  });
});

describe('the middleware', () => {
  it('counts updates and drops once where a reply is lost', async () => {
    const bot = await addBot({ maxQueue: 3 });
    const handleUpdate = LIBRARIES.grammY(bot.middleware);
    for (let id = 0; id < 10; id++) await handleUpdate(messageUpdate(id, user(id), NOW));
    bot.network.loseReplies = 1;
    expect(await bot.middleware.flush(60_000)).toBe(true);
    expect(await bot.read('stats')).toMatchObject({ events: 3, users: 3, duplicates: 3, dropped: 7 });
    expect(bot.problems).toMatchObject([{ code: 'dropped', count: 7 }, { code: 'delivery' }]);
  });

  it('is refused with a wrong secret, which would count everyone twice', async () => {
    const bot = await addBot({ secret: 'another secret' });
    await LIBRARIES.grammY(bot.middleware)(messageUpdate(1, user(1), NOW));
    await bot.middleware.flush();
    expect(await bot.read('stats')).toMatchObject({ users: 0, rejected: 1 });
    expect(bot.problems).toEqual([{ code: 'rejected', count: 1, message: expect.stringMatching(/secret/i) }]);
  });

  it('gets channel rules only with its own bot’s key', async () => {
    const [bot, other] = [await addBot(), await addBot()];
    const ask = (key: string) =>
      app.fetch(`/api/v1/bots/${bot.id}/channel-rules`, { headers: { authorization: `Bearer ${key}` } });
    expect(await (await ask(bot.key)).json()).toEqual({ rules: channelRules });
    expect((await ask(other.key)).status).toBe(401);
  });
});
