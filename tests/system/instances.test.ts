import pg from 'pg';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { MIGRATIONS_TABLE } from '@/lib/db/migration';
import { migrations } from '@/lib/db/generated/migrations';
import { startRedis, type Service } from '@/scripts/services';
import { cookieOf, PASSWORD } from '@/tests/support/accounts';
import { formatHash, hashPage } from '@/lib/protocol/page';
import { apiClient } from '@/tests/support/api-client';
import { databaseEnv, hasPostgresql, hasRedis } from '@/tests/support/app';
import { sendReport } from '@/tests/support/reports';
import { startServer, type TestServer } from '@/tests/support/server';
import { NO_RATE_LIMIT, PATIENCE, startTraffic } from '@/tests/support/traffic';

describe.skipIf(!hasPostgresql || !hasRedis)('two instances started at once on empty stores', () => {
  let redis: Service;
  let client: pg.Client;
  let a: TestServer;
  let b: TestServer;

  beforeAll(async () => {
    redis = await startRedis();
    const stores = { ...(await databaseEnv('postgresql')), REDIS_URL: redis.url };
    const env = { ...stores, ...NO_RATE_LIMIT, HLL_SECRET: 'one secret for both', FOOTFALL_NEW_PAGES_PER_DAY: '40' };
    [a, b] = await Promise.all([startServer({ env }), startServer({ env })]);
    client = new pg.Client(stores.DATABASE_URL);
    await client.connect();
  });
  afterAll(async () => {
    await Promise.all([a?.close(), b?.close(), client?.end()]);
    await redis.dispose();
  });

  test('migrate once', async () => {
    expect((await client.query(`SELECT * FROM "${MIGRATIONS_TABLE}"`)).rows).toHaveLength(migrations.length);
  });

  test('give exact totals under load, with no failure and so no deadlock', async () => {
    const traffic = await startTraffic(a, b);
    await traffic.expectMore(200, 100);
    await traffic.stop();
    for (const { sent, acknowledged } of traffic.tallies('reports', 'events')) expect(acknowledged).toBe(sent);
    const { reports, events } = await traffic.expectNothingLost();
    expect([reports.stored, events.stored]).toEqual([reports.acknowledged, events.acknowledged]);
    expect(a.output() + b.output()).not.toContain('"level":"error"');
  });

  test('share one cap on new pages, and never give two views the same count', async () => {
    const site = await a.api.post('/sites', { domain: 'example.net', publicCounts: true });
    const replies = await Promise.all(
      Array.from({ length: 100 }, (_, pageHash) => sendReport(pageHash % 2 ? a : b, site, { pageHash })),
    );
    expect(new Set(replies.map(({ body }) => body.sitePv)).size).toBe(100);
    expect(replies.filter(({ body }) => body.pagePv === 1)).toHaveLength(40);
  });

  test('share sign-ins and sign-outs', async () => {
    const [, token] = await a.waitForOutput(/\/join\/([\w-]+)/);
    const joined = await apiClient(b.fetch, {}).send('POST', '/auth/join', {
      token,
      email: 'owner@example.com',
      password: PASSWORD,
    });
    const browser = (server: TestServer) =>
      apiClient(server.fetch, { cookie: cookieOf(joined.headers), origin: server.url });
    expect((await browser(a).send('GET', '/sites')).status).toBe(200);
    await browser(b).post('/auth/sign-out');
    expect((await browser(a).send('GET', '/sites')).status).toBe(401);
  });

  test('share changes to sites and bot keys', async () => {
    const site = await a.api.post('/sites', { domain: 'example.edu' });
    const fromAlias = async () => (await sendReport(b, site, {}, { origin: 'https://alias.example' })).status;
    expect(await fromAlias()).toBe(403);
    await a.api.patch(`/sites/${site.id}`, { aliases: ['alias.example'] });
    await expect.poll(fromAlias, PATIENCE).toBe(200);

    const { key } = await a.api.post('/bots', { id: 'rekeyed_bot' });
    const send = () =>
      apiClient(b.fetch, { authorization: `Bearer ${key}` }).send('POST', '/bots/rekeyed_bot/events', []);
    expect((await send()).status).toBe(200);
    await a.api.post('/bots/rekeyed_bot/key');
    await expect.poll(async () => (await send()).status, PATIENCE).toBe(401);
  });

  test('one that freezes in the middle of a commit holds up the other for seconds only', async () => {
    const site = await a.api.post('/sites', { domain: 'frozen.example' });
    const waiting = async () =>
      (await client.query(`SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))`))
        .rowCount;
    await client.query('BEGIN; SELECT * FROM "SiteTotal" FOR UPDATE');
    const caught = sendReport(a, site, { page: '/frozen' });
    await expect.poll(waiting, PATIENCE).toBeGreaterThan(0);
    process.kill(a.pid(), 'SIGSTOP');
    await client.query('COMMIT');
    await expect.poll(async () => (await sendReport(b, site)).status, PATIENCE).toBe(200);
    process.kill(a.pid(), 'SIGCONT');
    expect((await caught).status).toBe(503);
    // The other's first report may time out just as it commits, and be counted beside its second.
    const { rows } = await b.api.get(`/sites/${site.id}/pages`);
    expect(rows.map(({ hash }) => hash)).toEqual([formatHash(hashPage('/'))]);
  });
});
