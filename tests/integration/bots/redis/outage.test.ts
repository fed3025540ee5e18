import { once } from 'node:events';
import { connect, createServer, type AddressInfo } from 'node:net';
import { describe, expect, test, vi } from 'vitest';
import { requireBot } from '@/lib/bots/store/sql/records';
import { footfall } from '@/sdk/src/telegram';
import { hasRedis, openApp } from '@/tests/support/app';
import { addBot, botClient, DAY, message, messages, NOW, useBotApp } from '@/tests/support/bots';
import { HLL_SECRET } from '@/tests/support/fixed-secret';

const eventually = (check: () => Promise<unknown>) => vi.waitFor(check, { timeout: 30_000 });

describe.skipIf(!hasRedis)('while Redis fails', () => {
  const context = useBotApp();

  test('intake answers 503, queries give saved history, and a retry counts once it is back', async () => {
    const { app, server } = context;
    const bot = await addBot(app);
    await bot.updates(message(1));
    await bot.stats();
    await server.stop();

    const update = message(2);
    const startedWithout = await openApp({ env: app.env });
    const [refusal, atStart, stats, health, deletion, ping] = await Promise.all([
      bot.send('updates', update),
      botClient(startedWithout, bot).send('updates', update),
      bot.stats(),
      bot.get('health'),
      app.api.send('DELETE', bot.path),
      app.fetch('/api/health'),
    ]);
    expect([refusal, atStart, deletion, ping].map(({ status }) => status)).toEqual([503, 503, 503, 503]);
    expect(refusal.headers.get('retry-after')).toBe('5');
    expect(JSON.stringify(refusal.body)).not.toContain('127.0.0.1');
    expect(stats).toMatchObject({ events: 1, users: 1, savedOnly: { savedAt: '2025-03-10T12:00:00.000Z' } });
    expect(health).toMatchObject({ warnings: ['unreachable'], usage: null });

    await server.start();
    await eventually(() => botClient(startedWithout, bot).updates(update));
    await startedWithout.close();
    await eventually(async () =>
      expect(await bot.stats()).toMatchObject({ events: 2, users: 2, savedOnly: null, days: [{ notes: [] }] }),
    );
    expect((await bot.stats()).writeErrors).toBeGreaterThanOrEqual(2);
  });

  test('updates that wait in the middleware while Redis is full, and then arrive, are not called errors', async () => {
    const { app, redis } = context;
    const bot = await addBot(app);
    const { bots } = app.runtime;
    const isFull = async () => bots.redis!.isFull(await requireBot(app.db, bot.id));
    for (let day = 8; day > 0; day--) await bot.updates(messages(1, 30, { at: NOW - day * DAY }));
    const middleware = footfall({
      url: 'http://footfall.test',
      botId: bot.id,
      key: bot.key,
      onError: () => {},
      fetch: (url, init) => app.fetch(String(url), init),
    });

    await redis.config('SET', 'maxmemory', '1');
    for (const update of messages(1, 30)) await middleware({ update }, async () => {});
    const delivery = middleware.flush(30_000);
    await eventually(async () => expect((await bot.stats()).writeErrors).toBeGreaterThanOrEqual(60));
    expect(await isFull()).toBe(true);
    await redis.config('SET', 'maxmemory', '0');

    expect([await delivery, await isFull()]).toEqual([true, false]);
    expect(await bot.stats()).toMatchObject({ events: 30, errorRate: 0 });
    expect((await bot.get('diagnosis')).rows).toEqual([]);
  });

  test('a frozen Redis gives 503, and the command that it runs late counts once', async () => {
    const bot = await addBot(context.app);
    await bot.updates(message(1));
    const update = message(2);
    process.kill(context.server.pid(), 'SIGSTOP');
    const reply = await bot.send('updates', update).finally(() => process.kill(context.server.pid(), 'SIGCONT'));
    expect(reply.status).toBe(503);
    await eventually(() => bot.updates(update));
    expect(await bot.stats()).toMatchObject({ events: 2, users: 2 });
  });

  test('an event whose reply is lost counts once', async () => {
    let losesNextReply = false;
    const proxy = createServer((client) => {
      const upstream = connect(context.server.port, '127.0.0.1').on('error', () => {});
      client.on('error', () => {}).on('close', () => upstream.destroy());
      client.pipe(upstream).on('data', (reply) => {
        if (!losesNextReply) return void client.write(reply);
        losesNextReply = false;
        client.destroy();
      });
    }).listen(0, '127.0.0.1');
    await once(proxy, 'listening');
    const app = await openApp({
      env: { HLL_SECRET, REDIS_URL: `redis://127.0.0.1:${(proxy.address() as AddressInfo).port}` },
    });
    const bot = await addBot(app);
    await bot.updates(message(1));

    const update = message(2);
    losesNextReply = true;
    expect(await bot.send('updates', update)).toMatchObject({ status: 503 });
    expect(await eventually(() => bot.updates(update))).toMatchObject({ accepted: 0, duplicates: 1 });
    expect(await bot.stats()).toMatchObject({ events: 2, users: 2 });
    await app.close();
    proxy.close();
  });
});
