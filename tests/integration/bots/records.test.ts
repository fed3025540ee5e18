import { describe, expect, test } from 'vitest';
import { OperatorError } from '@/lib/common/errors';
import { apiClient } from '@/tests/support/api-client';
import { DATABASES, openApp } from '@/tests/support/app';
import { addBot, BOT_STORES, botClient, message, useBotApp } from '@/tests/support/bots';
import { listTables } from '@/tests/support/live-tables';

describe.each(BOT_STORES)('bot records on $store with $database', (stores) => {
  const context = useBotApp(stores);

  test('a new bot has defaults, and a key that is shown once and stored hashed', async () => {
    const { api, db } = context.app;
    const { status, body } = await api.send('POST', '/bots', { id: 'My_bot-1' });
    expect(status).toBe(201);
    expect(body).toMatchObject({
      timeZone: 'UTC',
      retentionDays: 90,
      retentionMonths: 25,
      key: expect.stringMatching(/^[\w-]{32,256}$/),
    });
    const elsewhere = [await api.get('/bots'), await api.get('/bots/My_bot-1'), await db.query('SELECT * FROM "Bot"')];
    expect(JSON.stringify(elsewhere)).not.toContain(body.key);
    expect(await api.send('POST', '/bots', { id: 'My_bot-1' })).toMatchObject({ status: 409 });
  });

  test.each([
    { id: 'a}b' },
    { id: 'a b' },
    { id: '' },
    { id: 'a'.repeat(65) },
    { id: 'a', retentionDays: 34 },
    { id: 'a', timeZone: 'Mars' },
  ])('%j is refused', async (body) =>
    expect(await context.app.api.send('POST', '/bots', body)).toMatchObject({ status: 400 }),
  );

  test('intake refuses an id that no bot can have, and makes no key for it', async () => {
    const send = (id: string) => botClient(context.app, { id, key: 'x' }).send('updates', message(1));
    expect([(await send('a}b')).status, (await send('a b')).status, (await send('absent')).status]).toEqual([
      400, 400, 401,
    ]);
    expect((await context.redis?.keys('*{a*')) ?? []).toEqual([]);
  });

  test('the time zone is locked by the first event, saved or not', async () => {
    const { api } = context.app;
    const bot = await addBot(context.app);
    expect(await api.patch(bot.path, { timeZone: 'Asia/Tokyo', username: '@my_bot' })).toMatchObject({
      username: 'my_bot',
    });
    await bot.updates(message(1));
    expect(await api.send('PATCH', bot.path, { timeZone: 'UTC' })).toMatchObject({ status: 409 });
    expect(await api.patch(bot.path, { timeZone: 'Asia/Tokyo', username: null })).toMatchObject({ username: null });
    expect(await api.get(bot.path)).toMatchObject({ hasData: true });
  });

  test('a rotated key replaces the old one at once', async () => {
    const bot = await addBot(context.app);
    const { key } = await context.app.api.post(`${bot.path}/key`);
    expect(await bot.send('updates', message(1))).toMatchObject({ status: 401 });
    expect(await botClient(context.app, { id: bot.id, key }).updates(message(1))).toMatchObject({ accepted: 1 });
  });

  test('tokens, invitations and alerts for a deleted bot do not reach a new one with its id', async () => {
    const { api, fetch } = context.app;
    const [bot, kept] = [await addBot(context.app), await addBot(context.app)];
    const [gone, other] = [bot, kept].map(({ id }) => ({ kind: 'bot', id }));
    const made = async (resources: object[]) =>
      apiClient(fetch, { authorization: `Bearer ${(await api.post('/tokens', { name: 'T', resources })).token}` });
    const [forOne, forBoth] = [await made([gone]), await made([gone, other])];
    await api.post('/invitations', { role: 'viewer', resources: [gone, other] });
    const target = { kind: 'webhook', url: 'https://hooks.example.com/x' };
    await api.post('/alerts/destinations', { name: 'A', topics: [], resources: [gone, other], target });

    await api.delete(bot.path);
    await addBot(context.app, { id: bot.id });
    expect((await forOne.get('/bots')).rows).toEqual([]);
    expect((await forBoth.get('/bots')).rows).toMatchObject([{ id: kept.id }]);
    expect((await forOne.send('GET', `${bot.path}/stats`)).status).toBeGreaterThanOrEqual(403);
    for (const list of ['/invitations', '/alerts/destinations']) {
      expect((await api.get(list)).rows).toMatchObject([{ resources: [other] }]);
    }
  });

  test('deleting a bot removes its rows and keys, and nobody else’s', async () => {
    const { api, db } = context.app;
    const [bot, neighbour] = [await addBot(context.app, { id: 'gone' }), await addBot(context.app, { id: 'gone2' })];
    await api.put(`${bot.path}/audit`, { oneIn: 1 });
    for (const each of [bot, neighbour]) await each.events([{ id: 1, user: 1, channel: 'x:{gone}' }, {}]);
    await bot.stats();
    await api.delete(bot.path);

    for (const { name: table } of (await listTables(db)).filter(({ columns }) => columns.includes('botId'))) {
      expect(await db.query(`SELECT 1 FROM "${table}" WHERE "botId" = 'gone'`), table).toEqual([]);
    }
    expect(((await context.redis?.keys('*{gone}*')) ?? []).filter((key) => !key.includes('{gone2}'))).toEqual([]);
    expect(await neighbour.rows('channel')).toMatchObject([{ users: 1 }]);
    expect(await api.send('GET', `${bot.path}/stats`)).toMatchObject({ status: 404 });
    const again = await addBot(context.app, { id: 'gone' });
    expect(await again.events({ id: 1 })).toMatchObject({ accepted: 1 });
    expect(await again.stats()).toMatchObject({ events: 1, users: 0, days: [{ notes: [] }] });
  });
});

test.each(DATABASES)('on %s, a changed HLL_SECRET takes the operator’s word, and marks the day', async (database) => {
  const first = await openApp({ database, env: { HLL_SECRET: 'first' } });
  await first.runtime.bots.checkSecret();
  const bot = await addBot(first);
  const startWith = async (env: object) => {
    const app = await openApp({ env: { ...first.env, ...env } });
    await app.runtime.bots.checkSecret().finally(() => app.close());
  };

  await startWith({ FOOTFALL_CONFIRM_NEW_SECRET: 'true' });
  await expect(startWith({ HLL_SECRET: 'second' })).rejects.toThrow(OperatorError);
  expect((await bot.stats()).days[0].notes).toEqual([]);
  await startWith({ HLL_SECRET: 'second', FOOTFALL_CONFIRM_NEW_SECRET: 'true' });
  await startWith({ HLL_SECRET: 'second' });
  expect((await bot.stats()).days[0].notes).toEqual(['secret_changed']);
  await first.close();
});
