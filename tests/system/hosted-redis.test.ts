import { Redis } from 'ioredis';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startRedis } from '@/scripts/services';
import { hasRedis } from '@/tests/support/app';
import { addBot, messages } from '@/tests/support/bots';
import { startServer } from '@/tests/support/server';
import { PATIENCE } from '@/tests/support/traffic';

async function redisWith(...args: string[]) {
  const redis = await startRedis(args);
  onTestFinished(redis.dispose);
  return redis;
}

async function start(REDIS_URL: string) {
  const server = await startServer({ env: { REDIS_URL } });
  onTestFinished(server.close);
  return server;
}

async function keysIn(url: string) {
  const client = new Redis(url, { enableReadyCheck: false });
  return client.dbsize().finally(() => client.disconnect());
}

const updates = () => messages(1, 10, { at: Date.now() });

describe.skipIf(!hasRedis)('a hosted Redis', () => {
  test.each([
    ['keeps INFO from the user', '--user default on nopass ~* &* +@all -info'.split(' ')],
    ['has no INFO', ['--rename-command', 'INFO', '']],
  ])('that %s counts, is healthy, and lets a bot be deleted', async (_name, args) => {
    const redis = await redisWith(...args);
    const server = await start(redis.url);
    const bot = await addBot(server);
    expect(await bot.updates(updates())).toMatchObject({ accepted: 10 });
    expect((await server.fetch('/api/health')).status).toBe(200);
    const health = await server.api.get(`${bot.path}/health`);
    expect(health).toMatchObject({ warnings: [], redis: null, usage: { keysWithoutTtl: 0 } });
    await server.api.delete(bot.path);
    expect(await keysIn(redis.url)).toBe(0);
    expect(server.output()).not.toMatch(/"level":"(warn|error)"|INFO/);
  });

  test('is used in the database that the URL names', async () => {
    const redis = await redisWith();
    await (await addBot(await start(`${redis.url}/3`))).updates(updates());
    expect(await keysIn(redis.url)).toBe(0);
    expect(await keysIn(`${redis.url}/3`)).toBeGreaterThan(0);
  });

  test.each([
    ['/16', /refuses this database number \(ERR DB index is out of range\)/],
    ['?db=99', /refuses this database number/],
    ['/stats', /must end in the number of a database/],
  ])('without the database %s stops the start', async (ending, cause) => {
    const { message } = await start((await redisWith()).url + ending).catch((error) => error);
    expect(message).toMatch(/^The server ended with code 1:\nfootfall: REDIS_URL.+\n$/);
    expect(message).toMatch(cause);
  });

  test('that turns out to lack the database only after the start gets nothing in database 0', async () => {
    const redis = await redisWith();
    await redis.stop();
    const server = await start(`${redis.url}/16`);
    const bot = await addBot(server);
    await redis.start();
    await expect
      .poll(async () => (await server.fetch('/api/health'), server.output()), PATIENCE)
      .toContain('refuses this database');
    for (let attempt = 0; attempt < 3; attempt++) expect((await bot.send('updates', updates())).status).toBe(503);
    expect(await keysIn(redis.url)).toBe(0);
  });
});
