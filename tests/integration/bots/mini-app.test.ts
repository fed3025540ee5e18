import { describe, expect, test } from 'vitest';
import { sumByName } from '@/lib/bots/store/sql/counters';
import { addBot, BOT_STORES, DAY, HOUR, message, NOW, useBotApp } from '@/tests/support/bots';
import { keyPair, launchData, MINI_APP_ENV, signFields, TELEGRAM_ID } from '@/tests/support/mini-app';

const TODAY = { from: Math.floor(NOW / DAY), to: Math.floor(NOW / DAY) };

const named = (...names: string[]) => names.map((name) => ({ id: name, name }));
const numbered = (prefix: string, length: number) => Array.from({ length }, (_, index) => `${prefix}${index}`);
const countsOf = (rows) => Object.fromEntries(rows.map((row) => [row.name, row.events]));

async function addAppBot(app, settings = {}) {
  const bot = await addBot(app, { telegramId: TELEGRAM_ID, ...settings });
  async function post(body: unknown, address = '127.0.0.1') {
    const init = { method: 'POST', body: typeof body === 'string' ? body : JSON.stringify(body) };
    const response = await app.fetch(`/s/bots/${bot.id}/app`, init, { address, viaTrustedProxy: false });
    expect(response.headers.get('access-control-allow-origin')).toBe('*');
    return { status: response.status, retryAfter: response.headers.get('retry-after'), ...(await response.json()) };
  }
  return {
    ...bot,
    post,
    launch: (initData: string) => post({ initData, launch: true }),
    act: (user: number, events: object[]) => post({ initData: launchData(user, NOW), events }),
    faults: async () =>
      Object.fromEntries((await bot.get('health')).faults.map(({ reason, count }) => [reason, count])),
  };
}

describe.each(BOT_STORES)('a Mini App on $database with the $store store', (stores) => {
  const context = useBotApp({ ...stores, env: MINI_APP_ENV });

  test('shares its users with the bot, and counts each launch and event once', async () => {
    const bot = await addAppBot(context.app);
    await bot.updates([message(1), message(2)]);
    const initData = launchData(1, NOW);
    expect(await bot.launch(initData)).toMatchObject({ status: 200, accepted: 1 });
    const reworded = new URLSearchParams(initData.split('&').reverse().join('&'));
    reworded.set('signature', `${reworded.get('signature')}==`);
    reworded.delete('hash');
    expect(await bot.launch(reworded.toString())).toMatchObject({ accepted: 0, duplicates: 1 });
    expect(await bot.launch(launchData(1, NOW - 1_000))).toMatchObject({ accepted: 1 });

    expect(await bot.act(1, named('checkout', 'message'))).toMatchObject({ accepted: 2 });
    expect(await bot.act(1, named('checkout'))).toMatchObject({ accepted: 0, duplicates: 1 });
    expect(await bot.act(3, named('checkout'))).toMatchObject({ accepted: 1 });
    expect(await bot.events({ id: 'checkout', user: 1, kind: 'checkout' })).toMatchObject({ accepted: 1 });

    expect(await bot.stats()).toMatchObject({ users: 3, events: 8 });
    const kinds = { message: 2, checkout: 1, 'app:launch': 2, 'app:checkout': 2, 'app:message': 1 };
    expect(countsOf(await bot.rows('kind'))).toEqual(kinds);
  });

  test('a replay is a duplicate until the launch is too old', async () => {
    const bot = await addAppBot(context.app);
    const initData = launchData(1, NOW + HOUR);
    expect(await bot.launch(initData)).toMatchObject({ accepted: 1 });
    context.app.setTime(NOW + HOUR + DAY);
    expect(await bot.launch(initData)).toMatchObject({ accepted: 0, duplicates: 1 });
    context.app.setTime(NOW + HOUR + DAY + 1);
    expect(await bot.launch(initData)).toMatchObject({ status: 403, error: { code: 'app_expired' } });
  });

  test('startapp is a channel by the bot’s rules, for the launch alone', async () => {
    const channelRules = [
      { match: 'prefix', payload: 'src_' },
      { match: 'prefix', payload: 'ref_', channel: 'invitations' },
    ];
    const bot = await addAppBot(context.app, { channelRules });
    const long = 'x'.repeat(400);
    for (const [user, start_param] of ['src_ads', `ref_${long}`, `src_${long}`, 'login_1', 'src_a b'].entries()) {
      const initData = launchData(user + 1, NOW, { fields: { start_param } });
      expect(await bot.post({ initData, launch: true, events: named('tap') })).toMatchObject({ accepted: 2 });
    }
    expect(await bot.rows('channel')).toMatchObject([
      { name: 'ads', events: 1, users: 1 },
      { name: 'invitations', events: 1, users: 1 },
    ]);
    expect(await bot.stats()).toMatchObject({ unmatchedStarts: 2, rejected: 0 });
  });

  test('its names have a cap of their own, so that they take none of the bot’s', async () => {
    const bot = await addAppBot(context.app);
    const ownKinds = (names: string[]) => bot.events(names.map((kind) => ({ id: kind, kind, user: 1 })));
    await ownKinds(numbered('early', 10));
    for (const user of [1, 2, 3]) await bot.act(user, named(...numbered(`u${user}_`, 20)));
    // On Redis, the day's names must also be told apart once they are filled in from the database.
    await bot.stats();
    await context.redis?.flushall();
    await ownKinds(numbered('late', 41));
    await bot.act(4, named('one_more'));

    await bot.stats();
    const rows = await sumByName(context.app.db, bot.id, 'kind', TODAY);
    const count = (pattern: RegExp) => rows.filter(({ name }) => pattern.test(name)).length;
    expect([count(/^app:/), count(/^(early|late)/)]).toEqual([50, 50]);
    expect(rows).toContainEqual({ name: 'other', count: 10 + 1 + 1 });
  });
});

describe('what a Mini App may send', () => {
  const second = keyPair(2);
  const keys = `production, ${MINI_APP_ENV.FOOTFALL_TELEGRAM_KEYS}, ${second.publicHex}`;
  const context = useBotApp({ store: 'embedded', env: { FOOTFALL_TELEGRAM_KEYS: keys, FOOTFALL_RATE_LIMIT: '40' } });
  const good = launchData(1, NOW, { fields: { start_param: 'ads' } });
  const authDate = String(NOW / 1000);
  const launchOf = (initData: string) => ({ initData, launch: true });
  const withEvents = (...events: object[]) => ({ initData: good, launch: true, events });

  test.each([
    ['another bot’s launch', launchOf(launchData(1, NOW, { telegramId: 42 })), 403, 'app_wrong_signature', /number/],
    ['an unknown key', launchOf(launchData(1, NOW, { keys: keyPair(3) })), 403, 'app_wrong_signature', /did not sign/],
    ['a changed field', launchOf(good.replace('=ads', '=blog')), 403, 'app_wrong_signature', /did not sign/],
    ['an added field', launchOf(`${good}&query_id=1`), 403, 'app_wrong_signature', /did not sign/],
    ['a field given twice', launchOf(`${good}&start_param=blog`), 403, 'app_wrong_signature', /did not sign/],
    [
      'two fields run together',
      launchOf(good.replace('&start_param=ads', '').replace('=sender', '=sender%0Astart_param=ads')),
      403,
      'app_wrong_signature',
      /did not sign/,
    ],
    ['a short signature', launchOf(good.replace(/signature=.{8}/, 'signature=')), 403, 'app_wrong_signature', /sign/],
    ['no signature', launchOf(good.replace(/&signature=[^&]+/, '')), 403, 'app_unsigned', /no signature/],
    ['an old launch', launchOf(launchData(1, NOW - DAY - 1_000)), 403, 'app_expired', /24 hours/],
    ['a launch in the future', launchOf(launchData(1, NOW + 2 * HOUR)), 403, 'app_expired', /clock/],
    ['no date', launchOf(signFields({ user: '{"id":1}' })), 400, 'app_malformed', /auth_date/],
    ['no user', launchOf(signFields({ auth_date: authDate })), 400, 'app_malformed', /no user/],
    ['an amount', withEvents({ id: 'a', name: 'a', amount: 5, currency: 'XTR' }), 400, 'app_malformed', /no amount/],
    ['a user of its choice', { ...launchOf(good), user: 2 }, 400, 'app_malformed', /only initData/],
    ['an event named launch', withEvents(...named('launch')), 400, 'app_malformed', /events.0.name/],
    ['markup as a name', withEvents({ id: 'a', name: '<b>' }), 400, 'app_malformed', /letters, digits/],
    ['21 events', withEvents(...named(...numbered('e', 21))), 400, 'app_malformed', /up to 20/],
    ['what is not JSON', good, 400, 'app_malformed', /not JSON/],
  ])('%s is refused, shown on Health, and no error of the bot’s', async (_what, body, status, code, words) => {
    const bot = await addAppBot(context.app);
    expect(await bot.post(body)).toMatchObject({ status, error: { code, message: expect.stringMatching(words) } });
    expect(await bot.faults()).toEqual({ [code]: 1 });
    expect(await bot.stats()).toMatchObject({ events: 0, rejected: 0, wrongKeys: 0, errorRate: 0 });
  });

  test('any of the listed keys may sign', async () => {
    const bot = await addAppBot(context.app);
    expect(await bot.launch(launchData(1, NOW, { keys: second }))).toMatchObject({ accepted: 1 });
  });

  test('a bot without its number answers as one that does not exist', async () => {
    const bot = await addAppBot(context.app, { telegramId: null });
    const reply = await bot.launch(good);
    expect(reply).toMatchObject({ status: 404, error: { code: 'app_not_set_up' } });
    expect(await bot.faults()).toEqual({ app_not_set_up: 1 });
    await context.app.api.delete(bot.path);
    expect(await bot.launch(good)).toEqual(reply);
  });

  test('a body over 16 KiB is refused', async () => {
    const bot = await addAppBot(context.app);
    expect(await bot.launch('x'.repeat(16_384))).toMatchObject({ status: 413, error: { code: 'body_too_large' } });
  });

  test('one address has a limit for each minute', async () => {
    const bot = await addAppBot(context.app);
    for (let sent = 0; sent < 40; sent++) await bot.launch('forged');
    expect(await bot.launch(good)).toMatchObject({
      status: 429,
      retryAfter: '60',
      error: { code: 'app_rate_limited' },
    });
    expect(await bot.post(launchOf(good), '127.0.0.2')).toMatchObject({ accepted: 1 });
  });

  test('one user has 500 items and 25 names a day, whatever their launch or address', async () => {
    const bot = await addAppBot(context.app);
    const refused = { status: 429, error: { code: 'app_user_limit' } };
    for (let batch = 0; batch < 25; batch++) {
      const events = numbered(`${batch}-`, 20).map((id) => ({ id, name: 'tap' }));
      const initData = launchData(1, NOW - batch * 1_000);
      expect(await bot.post({ initData, events }, `127.0.1.${batch}`)).toMatchObject({ accepted: 20 });
    }
    expect(await bot.act(1, named('tap'))).toMatchObject(refused);

    await bot.act(2, named(...numbered('a', 20)));
    expect(await bot.act(2, named(...numbered('b', 5)))).toMatchObject({ accepted: 5 });
    expect(await bot.act(2, named('c'))).toMatchObject(refused);
    expect(await bot.act(2, [{ id: 'again', name: 'a0' }])).toMatchObject({ accepted: 1 });
    expect(await bot.stats()).toMatchObject({ events: 526, errorRate: 0 });

    context.app.setTime(NOW + 12 * HOUR);
    expect(await bot.act(1, named('tap'))).toMatchObject({ accepted: 1 });
  });

  test.each([true, false])('language and Premium are counted where measureAudience is %s', async (measureAudience) => {
    const bot = await addAppBot(context.app, { measureAudience });
    await bot.launch(launchData(1, NOW, { profile: { language_code: 'pt-BR', is_premium: true } }));
    await bot.launch(launchData(2, NOW, { profile: { language_code: 'not a tag' } }));
    expect(await bot.stats()).toMatchObject({ events: 2, rejected: 0 });
    const namesOf = async (facet) =>
      (await sumByName(context.app.db, bot.id, facet, TODAY)).map(({ name }) => name).sort();
    const found = [await namesOf('language'), await namesOf('premium')];
    expect(found).toEqual(measureAudience ? [['pt-br'], ['no', 'yes']] : [[], []]);
  });
});
