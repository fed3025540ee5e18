import { describe, expect, onTestFinished, test } from 'vitest';
import { ADMIN_TOKEN } from '@/tests/support/api-client';
import { DATABASES, hasRedis, openApp } from '@/tests/support/app';
import { addBot, botClient, HOUR, message, messages, NOW, useBotApp } from '@/tests/support/bots';
import { upload } from '@/tests/support/imports';

describe.skipIf(!hasRedis).each(DATABASES)('what Redis holds beyond %s', (database) => {
  const context = useBotApp({ database });

  async function openBeside(env: object) {
    const app = await openApp({ env: { ...context.app.env, ...env } });
    onTestFinished(() => app.close());
    return app;
  }

  test.each(['without Redis', 'with Redis', 'once the old state has expired'])(
    'a bot that was deleted without Redis starts empty when it is added again %s',
    async (when) => {
      const old = await addBot(context.app);
      const sent = messages(1, 5);
      await old.updates(sent);
      await old.stats();
      const embedded = await openBeside({ REDIS_URL: '' });
      await embedded.api.delete(old.path);
      if (when.includes('expired')) await context.redis.del(`tg:state:{${old.id}}`);
      const bot = botClient(context.app, await addBot(when === 'with Redis' ? context.app : embedded, { id: old.id }));

      const twin = botClient(await openBeside({}), bot);
      const receipts = await Promise.all([bot.updates(sent[0]), twin.updates(sent[1])]);
      expect(receipts).toMatchObject([{ accepted: 1 }, { accepted: 1 }]);
      expect(await bot.stats()).toMatchObject({ events: 2, users: 2, days: [{ notes: [] }] });
      expect(await bot.months()).toMatchObject([{ users: 2 }]);
    },
  );

  test('a bot that comes back from its archive has the archive’s numbers alone', async () => {
    const bot = await addBot(context.app);
    await bot.updates(message(1));
    const archive = await context.app.fetch(`/api/v1${bot.path}/archive`, {
      headers: { authorization: `Bearer ${ADMIN_TOKEN}` },
    });
    const bytes = Buffer.from(await archive.arrayBuffer());
    await bot.updates(messages(2, 5));
    const embedded = await openBeside({ REDIS_URL: '' });
    await embedded.api.delete(bot.path);
    await upload(embedded, '/archives', bytes);
    expect(await bot.stats()).toMatchObject({ events: 1, users: 1 });
  });

  async function auditedBot() {
    const bot = await addBot(context.app);
    await context.app.api.put(`${bot.path}/audit`, { oneIn: 1 });
    await bot.updates(messages(1, 5));
    expect((await bot.get('audit')).result).toMatchObject({ exact: 5, restartedAt: null });
    context.app.setTime(NOW + HOUR);
    return bot;
  }
  const restartedAt = '2025-03-10T13:00:00.000Z';

  test('an audit begins again when Redis is emptied, and says so', async () => {
    const bot = await auditedBot();
    await context.redis.flushall();
    await bot.updates(messages(11, 17));
    expect(await bot.get('audit')).toMatchObject({ state: 'running', result: { exact: 7, estimate: 7, restartedAt } });
    expect((await context.app.api.put(`${bot.path}/audit`, {})).result.restartedAt).toBeNull();
  });

  test.each(['exact', 'sketch'])('an audit begins again when its %s key is evicted', async (key) => {
    const bot = await auditedBot();
    await context.redis.del(`tg:audit:{${bot.id}}:${key}`);
    expect((await bot.get('audit')).result).toMatchObject({ exact: 0, estimate: 0, restartedAt });
    await bot.updates(messages(1, 2));
    expect((await bot.get('audit')).result).toMatchObject({ exact: 2, withinTheory: true });
  });

  test('an audit begins again on each move between the stores', async () => {
    const bot = await auditedBot();
    const moved = botClient(await openBeside({ REDIS_URL: '' }), bot);
    await moved.updates(messages(1, 2));
    expect((await moved.get('audit')).result).toMatchObject({ exact: 2, restartedAt: new Date(NOW).toISOString() });
    await bot.updates(message(9));
    expect((await bot.get('audit')).result).toMatchObject({ exact: 1, restartedAt });
  });
});
