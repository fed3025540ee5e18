import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { startRedis } from '@/scripts/services';
import { databaseEnv, hasRedis } from '@/tests/support/app';
import { addBot, BOT_STORES } from '@/tests/support/bots';
import { HLL_SECRET } from '@/tests/support/fixed-secret';
import { startServer } from '@/tests/support/server';

async function serve({ database = 'sqlite', store = 'redis' } = {}) {
  const redis = store === 'redis' ? await startRedis() : undefined;
  onTestFinished(() => redis?.dispose());
  const server = await startServer({ env: { ...(await databaseEnv(database)), HLL_SECRET, REDIS_URL: redis?.url } });
  onTestFinished(server.close);
  const bot = await addBot(server);
  return { server, redis: redis!, bot, stats: () => server.api.get(`${bot.path}/stats`) };
}

describe('a bot on the built server', () => {
  test.each(BOT_STORES)('keeps every acknowledged event through kill -9, on $store with $database', async (stores) => {
    const { server, bot, stats } = await serve(stores);
    const sent: object[] = [];
    const acknowledged: object[] = [];
    async function sendUntilKilled() {
      while (sent.length < 1_000) {
        const event = { id: `event ${sent.length}`, user: sent.length % 5 };
        sent.push(event);
        await bot.events(event);
        if (acknowledged.push(event) === 200) void server.kill();
      }
    }
    await Promise.allSettled(Array.from({ length: 16 }, sendUntilKilled));
    expect(acknowledged.length).toBeGreaterThanOrEqual(200);
    expect(acknowledged.length).toBeLessThan(sent.length);

    await server.restart();
    expect(await bot.events(acknowledged)).toMatchObject({ accepted: 0 });
    await bot.events(sent);
    expect(await stats()).toMatchObject({ events: sent.length, users: 5 });
  });

  test.skipIf(!hasRedis)('is saved at shutdown, and shown after a start without Redis', async () => {
    const { server, redis, bot, stats } = await serve();
    await bot.events([1, 2, 3].map((user) => ({ id: user, user })));
    expect(await server.stop()).toBe(0);
    await redis.stop();

    await server.restart();
    expect(await stats()).toMatchObject({ events: 3, users: 3, savedOnly: expect.any(Object) });
    expect(await bot.send('events', { id: 4 })).toMatchObject({ status: 503 });
    const site = await server.api.post('/sites', { domain: 'example.com' });
    const headers = {
      origin: 'https://example.com',
      'user-agent': 'Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0',
    };
    const body = Uint8Array.of(1, 2, 0, 0, 0, 0, 0, 0, 0, 0);
    expect((await server.fetch(`/s/${site.id}/hit`, { method: 'POST', headers, body })).status).toBe(200);

    await redis.start();
    await vi.waitFor(() => bot.events({ id: 4 }), { timeout: 30_000 });
    await vi.waitFor(async () => expect(await stats()).toMatchObject({ events: 4, savedOnly: null }), {
      timeout: 30_000,
    });
  });

  test('does not start under another HLL_SECRET without the operator’s word', async () => {
    const { server, stats } = await serve({ store: 'embedded' });
    await expect(server.restart({ HLL_SECRET: 'another' })).rejects.toThrow('FOOTFALL_CONFIRM_NEW_SECRET');
    await server.restart({ FOOTFALL_CONFIRM_NEW_SECRET: 'true' });
    expect((await stats()).days.flatMap(({ notes }) => notes)).toEqual(['secret_changed']);
  });
});
