import { exec, execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import * as recipes from '@/components/bots/install/recipes';
import { findNginx, findProgram, freePort } from '@/scripts/services';
import { messageUpdate } from '@/tests/support/bot-libraries';
import { HLL_SECRET } from '@/tests/support/fixed-secret';
import { listenLocally } from '@/tests/support/local-server';
import { startNginx } from '@/tests/support/nginx';
import { PYTHON } from '@/tests/support/python';
import { startServer } from '@/tests/support/server';

const DOCS = readFileSync(new URL('../../docs/bots.md', import.meta.url), 'utf8');
const BLOCKS = [...DOCS.matchAll(/^```\w+\n(.*?)^```/gms)].map((match) => match[1]!);
const EXAMPLE = { url: 'https://stats.example.com', botId: 'my_bot' };
const PATIENCE = { timeout: 30_000 };
const now = Math.floor(Date.now() / 1_000);
const UPDATES = [1, 2, 2, 3].map((id) => messageUpdate(id, 5_000_000_000 + (id % 2), now, '你好'));
const COUNTED = { events: 3, duplicates: 1, users: 2 };

let server: Awaited<ReturnType<typeof startServer>>;
const folder = mkdtempSync(join(tmpdir(), 'footfall-recipes-'));
beforeAll(async () => void (server = await startServer({ env: { HLL_SECRET } })));
afterAll(async () => {
  await server.close();
  rmSync(folder, { recursive: true, force: true });
});

/** A new bot, and the block of the docs that starts with `start`, pointed at it. */
async function follow(start: string, botId: string) {
  const { key } = await server.api.post('/bots', { id: botId });
  const pointed = (code: string) => code.replaceAll(EXAMPLE.url, server.url).replaceAll(EXAMPLE.botId, botId);
  return {
    key,
    pointed,
    recipe: pointed(BLOCKS.find((each) => each.startsWith(start))!),
    env: { ...process.env, FOOTFALL_KEY: key, no_proxy: '127.0.0.1' },
    stats: () => server.api.get(`/bots/${botId}/stats`),
  };
}

describe('the recipes of docs/bots.md', () => {
  it.each(Object.entries(recipes))('include the install page’s %s', (_, recipe) => {
    expect(DOCS).toContain(recipe(EXAMPLE));
  });

  it.skipIf(!findProgram(['curl']))('count with curl', async () => {
    const { recipe, env, stats } = await follow('curl', 'by_curl');
    await promisify(exec)(recipe, { env });
    expect(await stats()).toMatchObject({ events: 1, users: 1 });
  });

  it.skipIf(!PYTHON || !findProgram(['curl']))(
    'count with the downloaded footfall.py, once Footfall is back',
    async () => {
      const { recipe, env, stats } = await follow('import os', 'by_python');
      await promisify(exec)(recipes.pythonDownload({ ...EXAMPLE, url: server.url }), { env, cwd: folder });
      const bot = `import asyncio, json, sys
from aiogram_stand_in import Dispatcher
app = Dispatcher(lambda event: asyncio.sleep(0))
${recipe}
for update in json.loads(sys.argv[1]): asyncio.run(app.feed_raw_update(None, update))
counter.flush(90)`;
      await server.stop();
      const options = { cwd: folder, env: { ...env, PYTHONPATH: resolve('tests/support/python') } };
      const run = promisify(execFile)(PYTHON!, ['-Bc', bot, JSON.stringify(UPDATES)], options);
      await once(run.child.stderr!, 'data');
      await server.restart();
      expect((await run).stderr).toContain('refused');
      expect(await stats()).toMatchObject(COUNTED);
    },
  );

  it.skipIf(!PYTHON)('still count with the Python script that the last release had people copy', async () => {
    const { pointed, env, stats } = await follow('import os', 'by_released');
    const script = readFileSync('tests/fixtures/released-python-recipe.txt', 'utf8');
    writeFileSync(join(folder, 'copied.py'), pointed(script));
    const bot = 'import copied, json, sys\nfor u in json.loads(sys.argv[1]): copied.count(u)\ncopied.flush(90)';
    await promisify(execFile)(PYTHON!, ['-c', bot, JSON.stringify(UPDATES)], { cwd: folder, env });
    expect(await stats()).toMatchObject(COUNTED);
  });

  it.skipIf(!findNginx())('count through nginx, which serves the bot also without Footfall', async () => {
    const { recipe, key, stats } = await follow('location', 'by_nginx');
    const received: string[] = [];
    const bot = await listenLocally(async (request, response) => {
      received.push(await text(request));
      response.end('from the bot');
    });
    onTestFinished(bot.close);

    const port = await freePort();
    const locations = recipe.replace('127.0.0.1:8080', `127.0.0.1:${bot.port}`).replace('YOUR_FOOTFALL_KEY', key);
    onTestFinished(await startNginx(`server { listen 127.0.0.1:${port};\n${locations} }`, port));

    async function deliver(update: object, token = 'YOUR_SECRET_TOKEN') {
      const headers = { 'content-type': 'application/json', 'x-telegram-bot-api-secret-token': token };
      const body = JSON.stringify(update);
      const reply = await fetch(`http://127.0.0.1:${port}/webhook`, { method: 'POST', headers, body });
      expect([await reply.text(), received.at(-1)]).toEqual(['from the bot', body]);
    }
    await deliver(messageUpdate(99, 1, now), 'not from Telegram');
    for (const update of UPDATES) await deliver(update);
    await expect.poll(stats, PATIENCE).toMatchObject(COUNTED);

    await server.stop();
    await deliver(messageUpdate(100, 1, now));
  });
});
