import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { footfall, type FootfallProblem } from '@/sdk/src/telegram';
import { LIBRARIES, messageUpdate, person } from '@/tests/support/bot-libraries';
import { addBot, NOW, useBotApp } from '@/tests/support/bots';
import { releaseFiles } from '@/tests/support/releases/kept';

const RELEASE_WITHOUT_AUDIENCE = '91cbd59';

async function releasedMiddleware(): Promise<typeof footfall> {
  const folder = resolve('test-results/projects/released-middleware');
  mkdirSync(folder, { recursive: true });
  execFileSync('tar', ['-xzf', releaseFiles(RELEASE_WITHOUT_AUDIENCE).path('footfall-sdk.tgz'), '-C', folder]);
  return (await import(resolve(folder, 'package/dist/esm/telegram.js'))).footfall;
}

describe('the middleware and the audience', () => {
  const context = useBotApp({ store: 'embedded' });

  async function setUp(measureAudience: boolean, { create = footfall, dropsHeader = false } = {}) {
    const bot = await addBot(context.app, { measureAudience });
    const problems: FootfallProblem[] = [];
    const requests: string[] = [];
    const counter = create({
      url: 'http://footfall.test',
      botId: bot.id,
      key: bot.key,
      onError: (problem) => problems.push(problem),
      async fetch(url, init) {
        const headers = new Headers(init?.headers);
        if (dropsHeader) headers.delete('footfall-audience');
        const reply = await context.app.fetch(String(url), { ...init, headers: Object.fromEntries(headers) });
        requests.push(`${/language|premium|chat/.test(String(init?.body)) ? 'with' : 'without'} ${reply.status}`);
        return reply;
      },
    });
    const handleUpdate = LIBRARIES.grammY(counter);
    let user = 0;

    /** Sends a new user's message, and gives the requests that it took. */
    async function sendOne() {
      const from = { ...person(++user), language_code: 'de' };
      await handleUpdate(messageUpdate(user, user, NOW / 1_000, 'hello', { from }));
      expect(await counter.flush(60_000)).toBe(true);
      expect(problems).toEqual([]);
      return requests.splice(0);
    }
    return { bot, sendOne };
  }

  test('follows the setting as it is turned on and off, and loses nothing', async () => {
    const { bot, sendOne } = await setUp(false);
    expect(await sendOne()).toEqual(['without 200']);

    await context.app.api.patch(bot.path, { measureAudience: true });
    expect(await sendOne()).toEqual(['without 428', 'with 200']);
    expect(await sendOne()).toEqual(['with 200']);

    await context.app.api.patch(bot.path, { measureAudience: false });
    expect(await sendOne()).toEqual(['with 200']);
    expect(await sendOne()).toEqual(['without 200']);

    await context.app.api.patch(bot.path, { measureAudience: true });
    expect(await bot.stats()).toMatchObject({ events: 5, users: 5, duplicates: 0, rejected: 0, errorRate: 0 });
    expect(await bot.rows('language')).toMatchObject([{ name: 'de', users: 2 }]);
  });

  test('learns of the setting from a receipt, behind a proxy that drops its header', async () => {
    const { sendOne } = await setUp(true, { dropsHeader: true });
    expect(await sendOne()).toEqual(['without 200']);
    expect(await sendOne()).toEqual(['with 200']);
  });

  test('a released middleware that knows no audience still counts while it is measured', async () => {
    const { bot, sendOne } = await setUp(true, { create: await releasedMiddleware() });
    expect(await sendOne()).toEqual(['without 200']);
    expect(await sendOne()).toEqual(['without 200']);
    expect(await bot.stats()).toMatchObject({ events: 2, users: 2 });
  });
});
