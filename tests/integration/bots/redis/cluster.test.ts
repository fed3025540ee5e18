import { Redis } from 'ioredis';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { requireBot } from '@/lib/bots/store/sql/records';
import { freePort, startRedis, type Service } from '@/scripts/services';
import { hasRedis, openApp, type App } from '@/tests/support/app';
import { randomEvents, savedDay } from '@/tests/support/bot-counters';
import { addBot, message, messages } from '@/tests/support/bots';
import { expectSameReplies } from '@/tests/support/bot-replies';
import { HLL_SECRET } from '@/tests/support/fixed-secret';

const SLOTS = [
  [0, 5_460],
  [5_461, 10_922],
  [10_923, 16_383],
];
/** These ids hash to the first, second and third node. */
const BOT_IDS = ['b', 'c', 'a'];
/** The default user sets the cluster up, and may not count: Footfall has to sign in to every node. */
const USERS = ['default on nopass ~* +@all -@scripting', 'footfall on >p@ss ~* +@all'].flatMap((user) => [
  '--user',
  ...user.split(' '),
]);

const eventually = (check: () => Promise<unknown>) => vi.waitFor(check, { timeout: 60_000, interval: 100 });

describe.skipIf(!hasRedis)('a three-node Redis Cluster', () => {
  const servers: Service[] = [];
  const nodes: Redis[] = [];
  const bots: Awaited<ReturnType<typeof addBot>>[] = [];
  let app: App;

  /** Without slots, the node is left for the caller to make a replica. */
  async function addNode(slots?: number[]) {
    const busPort = await freePort();
    const server = await startRedis(['--cluster-enabled', 'yes', '--cluster-port', String(busPort), ...USERS]);
    const node = new Redis(server.url, { retryStrategy: () => 50 }).on('error', () => {});
    await node.call('CLUSTER', 'SET-CONFIG-EPOCH', nodes.length + 1);
    if (slots) await node.call('CLUSTER', 'ADDSLOTSRANGE', ...slots);
    for (const earlier of nodes) await earlier.call('CLUSTER', 'MEET', '127.0.0.1', server.port, busPort);
    servers.push(server);
    nodes.push(node);
    return node;
  }

  beforeAll(async () => {
    for (const slots of SLOTS) await addNode(slots);
    for (const node of nodes)
      await eventually(async () => expect(await node.cluster('INFO')).toContain('cluster_state:ok'));
    app = await openApp({
      env: {
        HLL_SECRET,
        REDIS_CLUSTER_NODES: `redis://footfall:p%40ss@${servers.map(({ port }) => `127.0.0.1:${port}`).join()}`,
      },
    });
    for (const id of BOT_IDS) {
      const bot = await addBot(app, { id, channelRules: [{ match: 'exact', payload: 'ads' }] });
      await app.api.put(`${bot.path}/audit`, { oneIn: 1 });
      await bot.updates([...messages(1, 3, { at: '2025-02-27T10:00Z', text: '/start ads' }), ...messages(3, 5)]);
      bots.push(bot);
    }
  });

  afterAll(async () => {
    await app?.close();
    for (const node of nodes) node.disconnect();
    await Promise.all(servers.map((server) => server.dispose()));
  });

  test('keeps each bot on one node, and answers ranges, months and channels', async () => {
    for (const [index, bot] of bots.entries()) {
      expect(await bot.stats('2025-02-01', '2025-03-10')).toMatchObject({ users: 5, events: 6, savedOnly: null });
      expect(await bot.months()).toMatchObject([{ users: 3 }, { users: 3 }]);
      expect(await bot.rows('channel', '2025-02-01', '2025-03-10')).toMatchObject([{ users: 3 }]);
      expect(await bot.get('audit')).toMatchObject({ result: { exact: 5 } });
      const keys = await nodes[index].keys('*');
      expect(keys).toContain(`tg:uv:month:{${bot.id}}:202502`);
      expect(await bot.get('health')).toMatchObject({
        store: 'cluster',
        redis: { nodes: 3 },
        usage: { keys: keys.length },
      });
    }
  });

  test('gets an emptied node back', async () => {
    await bots[1].stats();
    await nodes[1].flushall();
    expect(await bots[1].stats('2025-02-01', '2025-03-10')).toMatchObject({ users: 5, events: 6, savedOnly: null });
    expect(await nodes[1].pfcount('tg:uv:{c}:20250227')).toBe(3);
    expect((await bots[1].get('audit')).result).toMatchObject({ exact: 0, restartedAt: expect.any(String) });
  });

  test('counts payments and audience as the embedded store does, once, on the bot’s own node', async () => {
    const embedded = await openApp({ env: { HLL_SECRET } });
    onTestFinished(() => embedded.close());
    const events = randomEvents(1_000);
    const days = [];
    for (const each of [embedded, app]) {
      const bot = await addBot(each, { id: 'shop', measureAudience: true });
      await bot.events(events);
      expect(await bot.events(events)).toMatchObject({ accepted: 0, rejected: [] });
      days.push(await savedDay(each, bot.id));
    }
    expect(days[1]).toEqual(days[0]);
    const sizes = () => Promise.all(nodes.map(async (node) => (await node.keys('*{shop}*')).length));
    expect((await sizes()).filter(Boolean)).toHaveLength(1);
    await app.api.delete('/bots/shop');
    expect(await sizes()).toEqual([0, 0, 0]);
  });

  test('gives every reply as the embedded store does', () =>
    expectSameReplies(app, async (botId) => {
      for (const node of nodes) if ((await node.keys(`*{${botId}}*`)).length) await node.flushall();
    }));

  test('tells which bots are on a full node', async () => {
    await nodes[1].config('SET', 'maxmemory', 1);
    onTestFinished(async () => void (await nodes[1].config('SET', 'maxmemory', 0)));
    const isFull = async (id: string) => app.runtime.bots.redis!.isFull(await requireBot(app.db, id));
    expect(await Promise.all(BOT_IDS.map(isFull))).toEqual([false, true, false]);
  });

  test('gives a new bot none of the keys that a deleted one left', async () => {
    const embedded = await openApp({ env: { ...app.env, REDIS_CLUSTER_NODES: '' } });
    onTestFinished(() => embedded.close());
    const old = await addBot(app, { id: 'again' });
    await old.updates(messages(1, 3));
    await embedded.api.delete(old.path);
    await addBot(embedded, { id: old.id });
    expect(await old.stats()).toMatchObject({ events: 0, users: 0, savedOnly: null });
    await app.api.delete(old.path);
  });

  test('with a node down is unhealthy and refuses that node’s bots, until it is back', async () => {
    const update = message(6);
    await servers[2].stop();
    expect(await bots[2].send('updates', update)).toMatchObject({ status: 503 });
    expect((await app.fetch('/api/health')).status).toBe(503);
    expect(await app.api.send('DELETE', bots[2].path)).toMatchObject({ status: 503 });

    await servers[2].start();
    await eventually(async () => expect((await app.fetch('/api/health')).status).toBe(200));
    await eventually(() => bots[2].updates(update));
    expect(await bots[2].stats()).toMatchObject({ events: 4, users: 4 });
  });

  test('loses all of a deleted bot’s keys', async () => {
    await app.api.delete(bots[0].path);
    expect(await nodes[0].dbsize()).toBe(0);
  });

  test('tells a wrong password from an outage', async () => {
    const env = { HLL_SECRET, REDIS_CLUSTER_NODES: `redis://footfall:wrong@127.0.0.1:${servers[0].port}` };
    const locked = await openApp({ env });
    onTestFinished(() => locked.close());
    await eventually(async () => {
      const failure = await locked.runtime.bots.store.ping().catch((error) => error);
      expect(failure.cause.message).toContain('WRONGPASS');
    });
  });

  test('follows a replica that takes over from a frozen primary', async () => {
    const replica = await addNode();
    const primaryId = await nodes[1].cluster('MYID');
    await nodes[1].config('SET', 'repl-diskless-sync-delay', 0);
    await eventually(async () => expect(await replica.cluster('INFO')).toContain('cluster_slots_ok:16384'));
    await replica.cluster('REPLICATE', primaryId);
    const { events, users } = await bots[1].stats();
    await eventually(async () => expect(await replica.dbsize()).toBe(await nodes[1].dbsize()));

    const update = message(7);
    process.kill(servers[1].pid(), 'SIGSTOP');
    onTestFinished(() => void process.kill(servers[1].pid(), 'SIGCONT'));
    await replica.call('CLUSTER', 'FAILOVER', 'TAKEOVER');
    await eventually(() => bots[1].updates(update));
    await eventually(async () => expect((await app.fetch('/api/health')).status).toBe(200));
    expect(await bots[1].stats()).toMatchObject({ events: events + 1, users: users + 1, savedOnly: null });
  });
});
