import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { backUp } from '@/lib/transfer/backup/back-up';
import { startRedis } from '@/scripts/services';
import { openApp } from '@/tests/support/app';
import { addBot, NOW } from '@/tests/support/bots';
import { HLL_SECRET } from '@/tests/support/fixed-secret';
import { HASH, launchData, MINI_APP_ENV, TELEGRAM_ID } from '@/tests/support/mini-app';
import { findTraces, readFolder, readRedis } from '@/tests/support/traces';

const USER = '71948265037419';
const profile = { first_name: 'name-q7w2e', username: 'handle_w5n8c', photo_url: 'photo-z4x9v' };
const fields = { query_id: 'query-r3t8y', chat_instance: '8134700200314281', start_param: 'invite_g9s4y' };
const initData = launchData(Number(USER), NOW, { profile, fields });
const PRIVATE = {
  ...profile,
  ...fields,
  user: USER,
  hash: HASH,
  signature: new URLSearchParams(initData).get('signature')!,
  eventId: 'event-a1u5o',
  address: '203.0.113.187',
};

test.each(['embedded', 'redis'])('no launch data is kept, backed up or logged with the %s store', async (store) => {
  const redis = store === 'redis' ? await startRedis(['--rdbcompression', 'no']) : undefined;
  const app = await openApp({ env: { ...MINI_APP_ENV, REDIS_URL: redis?.url } });
  onTestFinished(async () => void (await app.close(), await redis?.dispose()));
  const bot = await addBot(app, { telegramId: TELEGRAM_ID, measureAudience: true });
  await app.api.put(`${bot.path}/audit`, { hours: 1, oneIn: 1 });

  const good = { initData, launch: true, events: [{ id: PRIVATE.eventId, name: 'known_event' }] };
  const bodies = [good, { ...good, initData: `${initData}&a=b` }, { ...good, [USER]: 1 }, initData];
  const replies = [];
  for (const body of bodies) {
    const peer = { address: PRIVATE.address, viaTrustedProxy: false };
    replies.push(await app.fetch(`/s/bots/${bot.id}/app`, { method: 'POST', body: JSON.stringify(body) }, peer));
  }
  expect(replies.map(({ status }) => status)).toEqual([200, 403, 400, 400]);
  expect(await bot.stats()).toMatchObject({ users: 1, events: 2 });

  const backup = join(app.dataDir, 'backup.ndjson.gz');
  await backUp(app.runtime, HLL_SECRET, backup);
  const places = {
    database: readFolder(app.dataDir),
    backup: [gunzipSync(readFileSync(backup))],
    ...(redis && { redis: [...(await readRedis(redis.url)), ...readFolder(redis.folder)] }),
  };
  // Each place must yield something that is known to be there, or it was not really read.
  for (const [place, contents] of Object.entries(places)) {
    expect(findTraces(contents, { known: 'app:known_event', ...PRIVATE }), place).toEqual(['known']);
  }
  const said = [JSON.stringify(app.logged), ...(await Promise.all(replies.map((reply) => reply.text())))];
  expect(
    findTraces(
      said.map((text) => Buffer.from(text)),
      PRIVATE,
    ),
  ).toEqual([]);
});
