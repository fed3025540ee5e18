import { createHmac } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { hasRedis } from '@/tests/support/app';
import { savedDay } from '@/tests/support/bot-counters';
import { addBot, DAY, HOUR, message, NOW, useBotApp } from '@/tests/support/bots';
import { HLL_SECRET } from '@/tests/support/fixed-secret';

describe.skipIf(!hasRedis)('a bot’s keys in Redis', () => {
  const context = useBotApp();
  const expiresAt = (key: string) => context.redis.pexpiretime(key);

  test('have the published names and pseudonyms, and all carry the tag and an expiry', async () => {
    const { app, redis } = context;
    const bot = await addBot(app, { id: 'shop' });
    await app.api.put(`${bot.path}/audit`, { oneIn: 1 });
    await bot.updates(message(42));
    await bot.events({ id: 'order-1', session: 'abc', channel: 'ads' });
    await bot.months();

    const hmac = (text: string) => createHmac('sha256', HLL_SECRET).update(text).digest('hex');
    await redis.pfadd('expected', hmac('shop|42'), hmac('shop|s:abc'));
    expect(await redis.pfcount('tg:uv:{shop}:20250310')).toBe(2);
    expect(await redis.pfcount('expected', 'tg:uv:{shop}:20250310', 'tg:uv:month:{shop}:202503')).toBe(2);
    expect(await redis.pfcount('tg:uv:month:{shop}:202503')).toBe(2);
    await redis.del('expected');
    for (const key of await redis.keys('*')) {
      expect(key).toMatch(/^tg:[a-z:]+:\{shop\}/);
      expect(key).not.toContain('order-1');
      expect(await redis.ttl(key), key).toBeGreaterThan(0);
    }
  });

  test('expire when their day’s or month’s retention ends, set once', async () => {
    const { app, redis } = context;
    const now = Date.now();
    app.setTime(now);
    const bot = await addBot(app, { retentionDays: 40, retentionMonths: 2 });
    await bot.events({ id: 1, user: 1 });
    await bot.months();
    const [[day], [month]] = [await redis.keys(`tg:uv:{${bot.id}}:*`), await redis.keys(`tg:uv:month:{${bot.id}}:*`)];
    expect(await expiresAt(day)).toBe(now - (now % DAY) + 41 * DAY);
    expect(await expiresAt(month)).toBe(Date.UTC(new Date(now).getUTCFullYear(), new Date(now).getUTCMonth() + 3));

    await redis.pexpireat(day, now + HOUR);
    await bot.events({ id: 2, user: 2 });
    await bot.months();
    expect(await expiresAt(day)).toBe(now + HOUR);
    await app.api.patch(bot.path, { retentionDays: 50 });
    expect(await expiresAt(day)).toBe(now - (now % DAY) + 51 * DAY);
  });

  test('of counters’ sketches expire with their day, come back when evicted, and go with a shorter retention', async () => {
    const { app, redis } = context;
    const now = Date.now();
    app.setTime(now);
    const bot = await addBot(app, { measureAudience: true });
    const at = now - 40 * DAY;
    const facts = { command: '/buy', fromChannel: 'a:{b}', language: 'en', premium: true, chat: 'group' };
    await bot.events({ id: 1, user: 1, at: at / 1_000, amount: 5, currency: 'XTR', ...facts });
    await bot.months();
    const date = new Date(at).toISOString().slice(0, 10).replaceAll('-', '');
    const keysOfDay = async () => (await redis.keys(`tg:*:{${bot.id}}:${date}:*`)).sort();
    const keys = [
      ['channelPayers', 'a:{b}'],
      ['chat', 'group'],
      ['command', '/buy'],
      ['kind', 'event'],
      ['language', 'en'],
      ['payers', 'XTR'],
      ['premium', 'yes'],
      ['total', 'beyondStart'],
      ['total', 'payments'],
    ].map(([facet, name]) => `tg:${facet}:{${bot.id}}:${date}:${name}`);
    expect(await keysOfDay()).toEqual(keys);
    const expiries = keys.map(() => at - (at % DAY) + 91 * DAY);
    expect(await Promise.all(keys.map(expiresAt))).toEqual(expiries);

    await redis.del(keys.slice(0, 5));
    await redis.persist(keys[5]);
    await bot.months();
    await app.api.post(`${bot.path}/health/repair`, {});
    expect(await Promise.all(keys.map(expiresAt))).toEqual(expiries);
    expect(await Promise.all(keys.map((key) => redis.pfcount(key)))).toEqual(keys.map(() => 1));

    await app.api.patch(bot.path, { retentionDays: 35 });
    expect(await keysOfDay()).toEqual([]);
    const { counts, users } = await savedDay(app, bot.id, Math.floor(at / DAY));
    expect([counts['revenue:XTR'], counts['channelRevenue:XTR:a:{b}'], users]).toEqual([5, 5, {}]);
  });

  test('live as long where Redis’s clock is far from ours', async () => {
    const bot = await addBot(context.app, { timeZone: 'Europe/Moscow' });
    await bot.updates(message(1));
    const lifetime = Date.parse('2025-03-10T21:00Z') + 90 * DAY - NOW;
    expect(await context.redis.ttl(`tg:uv:{${bot.id}}:20250310`)).toBeCloseTo(lifetime / 1000, -2);
  });

  test('hold sequential ids in shared bitmaps, and scattered ones in small keys', async () => {
    const { app, redis } = context;
    const bot = await addBot(app);
    const marks = () => redis.keys(`tg:seen:{${bot.id}}:*`);
    await bot.events(Array.from({ length: 1_000 }, (_, n) => ({ updateId: 900_000_000 + n })));
    expect((await marks()).length).toBeLessThanOrEqual(2);
    await bot.events(Array.from({ length: 200 }, (_, n) => ({ updateId: n * 1_000_003 })));
    const sizes = await Promise.all((await marks()).map((key) => redis.strlen(key)));
    expect(Math.max(...sizes)).toBeLessThanOrEqual(128);
  });

  test('are counted by queries only: intake never calls PFCOUNT', async () => {
    const { app, redis } = context;
    const bot = await addBot(app);
    await app.api.put(`${bot.path}/audit`, { oneIn: 1 });
    await redis.config('RESETSTAT');
    await redis.script('FLUSH');
    await bot.updates(message(1));
    await (await addBot(app)).updates(message(1));
    expect(await redis.info('commandstats')).not.toContain('pfcount');
  });

  test('that lack an expiry are found, and repaired on request or by the job', async () => {
    const { app, redis } = context;
    const bot = await addBot(app);
    await bot.updates(message(1));
    const day = `tg:uv:{${bot.id}}:20250310`;
    await bot.stats();
    await redis.persist(day);
    expect(await bot.get('health')).toMatchObject({
      store: 'redis',
      warnings: [],
      usage: { keys: 7, keysWithoutTtl: 1 },
    });
    expect(await app.api.post(`${bot.path}/health/repair`)).toEqual({ repaired: 1 });
    expect(await redis.ttl(day)).toBeCloseTo((90 * DAY + 12 * HOUR) / 1000, -2);

    await redis.persist(day);
    await app.runtime.bots.jobs.find(({ name }) => name === 'redis-check')!.run();
    expect(await bot.get('health')).toMatchObject({ usage: { keysWithoutTtl: 0 } });
  });

  test('are at risk under some settings, which health names', async () => {
    const { app, redis } = context;
    const bot = await addBot(app);
    const spare = await addBot(app);
    for (const each of [bot, spare]) await each.updates(message(1));
    await redis.config('SET', 'appendonly', 'no', 'maxmemory', '1');
    expect(await bot.send('updates', message(2, { id: 77_777 }))).toMatchObject({ status: 503 });
    expect((await bot.get('health')).warnings).toEqual(['no_persistence', 'memory_nearly_full']);
    expect((await app.fetch('/api/health')).status).toBe(503);
    await app.api.delete(spare.path);
    expect(await redis.keys(`*{${spare.id}}*`)).toEqual([]);

    await redis.config('SET', 'maxmemory', '0', 'maxmemory-policy', 'allkeys-lru');
    expect(await bot.updates(message(2, { id: 77_777 }))).toMatchObject({ accepted: 1 });
    expect(await bot.get('health')).toMatchObject({
      warnings: ['eviction_policy', 'no_persistence'],
      redis: { evictionPolicy: 'allkeys-lru', appendOnly: false, maxBytes: null },
      faults: [{ reason: 'write_failed', count: 1 }],
    });
  });
});
