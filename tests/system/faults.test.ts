/** Each fault strikes a real server while reports and bot events arrive. `bench/outages.ts` times the replies. */
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { Redis } from 'ioredis';
import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { findProgram, startPostgresql, startRedis } from '@/scripts/services';
import { cookieOf, PASSWORD } from '@/tests/support/accounts';
import { apiClient } from '@/tests/support/api-client';
import { DATABASES, databaseEnv, hasPostgresql, hasRedis } from '@/tests/support/app';
import { faultyLink } from '@/tests/support/faulty-link';
import { startServer, type TestServer } from '@/tests/support/server';
import { NO_RATE_LIMIT, PATIENCE, startTraffic } from '@/tests/support/traffic';

async function busyServer(env = {}) {
  const server = await startServer({ env: { ...NO_RATE_LIMIT, ...env } });
  onTestFinished(server.close);
  const traffic = await startTraffic(server);
  onTestFinished(async () => void (await traffic.stop()));
  return { server, traffic };
}

async function ownService(start: typeof startRedis, args: string[] = []) {
  const service = await start(args);
  onTestFinished(service.dispose);
  return service;
}

async function linkTo(url: string) {
  const link = await faultyLink(url);
  onTestFinished(link.close);
  return link;
}

const healthOf = async (server: TestServer) => (await server.fetch('/api/health')).status;

/** The headers of the owner's browser. */
async function signInOwner(server: TestServer) {
  const [, token] = await server.waitForOutput(/\/join\/([\w-]+)/);
  const joined = await server.api.send('POST', '/auth/join', { token, email: 'owner@example.com', password: PASSWORD });
  return { cookie: cookieOf(joined.headers), origin: server.url };
}

/** By token and by session, of the API and of pages. */
async function readsOf(server: TestServer) {
  const headers = await signInOwner(server);
  const [site] = (await server.api.get('/sites')).rows;
  return [
    () => server.fetch('/api/v1/sites', { headers: { authorization: `Bearer ${server.env.FOOTFALL_ADMIN_TOKEN}` } }),
    () => server.fetch('/api/v1/sites', { headers }),
    () => server.fetch(`/sites/${site.id}`, { headers }),
    () => server.fetch('/sign-in'),
  ];
}

async function expectCleanRefusal(read: () => Promise<Response>) {
  const reply = await read();
  expect([reply.status, reply.headers.get('retry-after')], reply.url).toEqual([503, '5']);
  expect(await reply.text()).not.toMatch(/127\.0\.0\.1|ECONN|\.js:\d/);
}

interface Outage {
  env: object;
  begin(server: TestServer): unknown;
  end(server: TestServer): unknown;
  /** Redis holds bots only, so reports must go on counting. */
  sparesReports?: boolean;
  /** Whether reading fails too. */
  failsReads?: boolean;
}

async function expectToSurvive({ env, begin, end, sparesReports, failsReads }: Outage) {
  const { server, traffic } = await busyServer(env);
  const reads = failsReads ? await readsOf(server) : [];
  const expectReadsToWork = async () => {
    for (const read of reads) expect((await read()).status).toBe(200);
  };
  await expectReadsToWork();
  await begin(server);
  await Promise.all([
    traffic.expectMore(503, 1, sparesReports ? ['events'] : ['reports', 'events']),
    expect.poll(() => healthOf(server), PATIENCE).toBe(503),
    ...reads.map(expectCleanRefusal),
  ]);
  await end(server);
  await traffic.expectMore(200, 20);
  await expect.poll(() => healthOf(server), PATIENCE).toBe(200);
  await expectReadsToWork();
  await traffic.stop();
  traffic.expectOnlyCleanFailures();
  if (sparesReports) expect(traffic.tallies('reports')[0]!.failures).toEqual(new Set());
  // The same process throughout, so nobody's request went unanswered.
  for (const { sent, latenciesMs } of traffic.tallies('reports', 'events')) expect(latenciesMs).toHaveLength(sent);
  return traffic.expectNothingLost();
}

describe.each(DATABASES)('the process, on %s', (database) => {
  const stores = async () => ({
    ...(await databaseEnv(database)),
    ...(database === 'postgresql' && hasRedis && { REDIS_URL: (await ownService(startRedis)).url }),
  });

  test('kill -9 under load loses nothing that was acknowledged', async () => {
    const { server, traffic } = await busyServer(await stores());
    for (let kills = 0; kills < 2; kills++) {
      await traffic.expectMore(200, 40);
      await server.kill();
      await server.restart();
    }
    await traffic.stop();
    await traffic.expectNothingLost();
  });

  test('SIGTERM under load answers all that it stores, and exits 0', async () => {
    const { server, traffic } = await busyServer(await stores());
    expect(await server.stop()).toBe(0);
    await traffic.stop();
    expect(server.output()).not.toContain('"level":"error"');
    await server.restart();
    const { reports, events } = await traffic.expectNothingLost();
    expect([reports.stored, events.stored]).toEqual([reports.acknowledged, events.acknowledged]);
  });
});

test('a dashboard thread that dies is started again, and counting never stops', async () => {
  const preload = join(import.meta.dirname, '../support/crash-thread.cjs');
  const { server, traffic } = await busyServer({ NODE_OPTIONS: `--require ${JSON.stringify(preload)}` });
  writeFileSync(join(server.dataDir, 'crash'), '');
  await server.waitForOutput(/The dashboard thread was restarted/);
  await traffic.stop();
  for (const { sent, acknowledged } of traffic.tallies('reports', 'events')) expect(acknowledged).toBe(sent);
  await traffic.expectNothingLost();
});

describe('SQLite', () => {
  test('its file is locked by another program', async () => {
    let other: Sqlite.Database;
    const { reports } = await expectToSurvive({
      env: {},
      begin: ({ dataDir }) =>
        (other = new Sqlite(join(dataDir, 'footfall.db'), { timeout: 60_000 })).exec('BEGIN EXCLUSIVE'),
      end: () => other.close(),
    });
    // Each of those 503s said that nothing was counted.
    expect(reports.notRefused).toBe(reports.acknowledged);
  });

  test('a sign-out that could not be written is not called done', async () => {
    const server = await startServer();
    onTestFinished(server.close);
    const browser = apiClient(server.fetch, await signInOwner(server));
    const other = new Sqlite(join(server.dataDir, 'footfall.db'), { timeout: 60_000 }).exec('BEGIN EXCLUSIVE');
    expect((await browser.send('POST', '/auth/sign-out')).status).toBe(503);
    other.close();
    await browser.post('/auth/sign-out');
    expect((await browser.send('GET', '/account')).status).toBe(401);
  });

  test.skipIf(!findProgram(['prlimit']))('the disk is full', async () => {
    const limitFiles = (bytes: string) => (server) =>
      execFileSync('prlimit', [`--pid=${server.pid()}`, `--fsize=${bytes}:`]);
    await expectToSurvive({ env: {}, begin: limitFiles('1'), end: limitFiles('unlimited') });
  });
});

describe.skipIf(!hasPostgresql)('PostgreSQL', () => {
  test('it crashes and is started again', async () => {
    const postgresql = await ownService(startPostgresql, ['-F']);
    const begin = () => postgresql.stop('SIGQUIT');
    await expectToSurvive({ env: { DATABASE_URL: postgresql.url }, begin, end: postgresql.start, failsReads: true });
  });

  test('it hangs', async () => {
    const link = await linkTo((await databaseEnv('postgresql')).DATABASE_URL!);
    await expectToSurvive({
      env: { DATABASE_URL: link.url },
      begin: link.fallSilent,
      end: link.mend,
      failsReads: true,
    });
  });

  test('connections are cut in mid-commit', async () => {
    const link = await linkTo((await databaseEnv('postgresql')).DATABASE_URL!);
    const begin = () => link.loseRepliesTo(/COMMIT/);
    const { reports } = await expectToSurvive({ env: { DATABASE_URL: link.url }, begin, end: link.mend });
    // Those commits happened. Their 503s must not have said otherwise, which the upper bound has checked.
    expect(reports.stored).toBeGreaterThan(reports.acknowledged);
  });

  test('its tables are locked by another program', async () => {
    const env = await databaseEnv('postgresql');
    const other = new pg.Client(env.DATABASE_URL);
    await other.connect();
    const begin = () => other.query('BEGIN; LOCK TABLE "SiteTotal", "Bot" IN EXCLUSIVE MODE');
    await expectToSurvive({ env, begin, end: () => other.end() });
  });
});

describe.skipIf(!hasRedis)('Redis', () => {
  test('it is stopped and started again', async () => {
    const redis = await ownService(startRedis);
    await expectToSurvive({
      env: { REDIS_URL: redis.url },
      begin: () => redis.stop(),
      end: redis.start,
      sparesReports: true,
    });
  });

  test('it hangs', async () => {
    const link = await linkTo((await ownService(startRedis)).url);
    await expectToSurvive({
      env: { REDIS_URL: link.url },
      begin: link.fallSilent,
      end: link.mend,
      sparesReports: true,
    });
  });

  test('its memory is full', async () => {
    const { url } = await ownService(startRedis);
    const client = new Redis(url);
    onTestFinished(() => client.disconnect());
    const limitMemory = (bytes: number) => () => client.config('SET', 'maxmemory', bytes);
    await expectToSurvive({ env: { REDIS_URL: url }, begin: limitMemory(1), end: limitMemory(0), sparesReports: true });
  });

  test('connections are cut in mid-script', async () => {
    const link = await linkTo((await ownService(startRedis)).url);
    const { traffic } = await busyServer({ REDIS_URL: link.url });
    link.loseRepliesTo(/eval/i);
    await expect.poll(link.cuts, PATIENCE).toBeGreaterThan(0);
    link.mend();
    await traffic.expectMore(200, 20);
    await traffic.stop();
    traffic.expectOnlyCleanFailures();
    await traffic.expectNothingLost();
  });
});
