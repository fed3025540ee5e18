import { exec, execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import * as recipes from '@/components/bots/install/recipes';
import { findNginx, findProgram, freePort } from '@/scripts/services';
import { messageUpdate } from '@/tests/support/bot-libraries';
import { HLL_SECRET } from '@/tests/support/fixed-secret';
import { listenLocally } from '@/tests/support/local-server';
import { startNginx } from '@/tests/support/nginx';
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
  const block = BLOCKS.find((each) => each.startsWith(start))!;
  return {
    key,
    recipe: block.replaceAll(EXAMPLE.url, server.url).replaceAll(EXAMPLE.botId, botId),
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

  it.skipIf(!findProgram(['python3']))('count a dump that holds Python’s own objects', async () => {
    const { recipe, env, stats } = await follow('# footfall.py', 'by_dump');
    writeFileSync(join(folder, 'footfall.py'), recipe);
    const bot = `import footfall
from datetime import datetime, timezone
message = {"date": datetime.now(timezone.utc), "from_user": {"id": 1}, "link_preview_options": {"is_disabled": object()}}
footfall.count({"update_id": 1, "message": message, "poll": None})
footfall.flush(90)`;
    await promisify(execFile)('python3', ['-c', bot], { env, cwd: folder });
    expect(await stats()).toMatchObject({ events: 1, users: 1 });
  });

  it.skipIf(!findProgram(['python3']))('count from Python, once Footfall is back', async () => {
    const { recipe, env, stats } = await follow('# footfall.py', 'by_python');
    writeFileSync(join(folder, 'footfall.py'), recipe);
    const bot = 'import footfall, json, sys\nfor u in json.loads(sys.argv[1]): footfall.count(u)\nfootfall.flush(90)';
    await server.stop();
    const run = promisify(execFile)('python3', ['-c', bot, JSON.stringify(UPDATES)], { cwd: folder, env });
    await once(run.child.stderr!, 'data');
    await server.restart();
    expect((await run).stderr).toContain('refused');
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
