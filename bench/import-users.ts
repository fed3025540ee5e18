/** A million of a bot's users imported through the running server, while it goes on counting events. */
import { setTimeout as sleep } from 'node:timers/promises';
import { chunksOf } from '@/lib/common/lists';
import { seededRandom, skewed } from '@/lib/demo/random';
import { MS_PER_DAY } from '@/lib/protocol/day';
import { ADMIN_TOKEN } from '@/tests/support/api-client';
import { startServer } from '@/tests/support/server';
import type { BenchLine, BenchOptions, Finding } from './line';
import { importFindings, watch } from './watch-import';

const DAYS = 1_000;
const FIRST_ID = 5_000_000_000;

/** Simulated users from 50 channels, as `psql --csv` writes them. */
function* userTable(rows: number): Generator<string> {
  yield 'user_id,first_seen,last_seen,channel';
  const [random, now] = [seededRandom(1), Date.now()];
  const sqlTime = (ago: number): string => new Date(now - ago).toISOString().replace('T', ' ').replace(/\..*/, '+00');
  for (let row = 0; row < rows; row++) {
    const age = random() * DAYS * MS_PER_DAY;
    yield `${FIRST_ID + row},${sqlTime(age)},${sqlTime(random() * age)},ad${skewed(random, 50)}`;
  }
}

async function measure({ quick }: BenchOptions): Promise<Finding[]> {
  const rows = quick ? 20_000 : 1_000_000;
  // Not compressed, as the server holds the file as it came.
  const body = new Blob(Array.from(chunksOf(userTable(rows), 50_000), (batch) => `${batch.join('\n')}\n`));
  const server = await startServer();
  try {
    const { key } = await server.api.post('/bots', { id: 'moved', keepLifetime: true });
    let updateId = 0;
    async function send(): Promise<{ status: number }> {
      const event = JSON.stringify({ updateId: ++updateId, user: FIRST_ID + updateId });
      const init = { method: 'POST', headers: { authorization: `Bearer ${key}` }, body: event };
      const response = await server.fetch('/api/v1/bots/moved/events', init);
      await response.arrayBuffer();
      return response;
    }
    const before = await watch(server, send, sleep(quick ? 500 : 3_000));
    const started = performance.now();
    const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
    const reply = server.fetch('/api/v1/bots/moved/imports', { method: 'POST', headers, body });
    const during = await watch(server, send, reply);
    const seconds = (performance.now() - started) / 1_000;

    const { events, lifetimeUsers } = await server.api.get('/bots/moved/stats');
    const isRight = Math.abs(lifetimeUsers.value - rows) <= 2 * lifetimeUsers.margin;
    if (!isRight || events !== before.waits.length + during.waits.length) {
      throw new Error(`${lifetimeUsers.value} users and ${events} events: ${await (await reply).text()}`);
    }
    const work = `Importing ${rows.toLocaleString('en')} users of a bot, ${Math.round(body.size / 1e6)} MB`;
    return importFindings(work, 'Events', seconds, before, during);
  } finally {
    await server.close();
  }
}

export const lines: BenchLine[] = [{ name: 'import-users', run: measure }];
