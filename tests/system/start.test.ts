import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { startRedis } from '@/scripts/services';
import { hasRedis } from '@/tests/support/app';
import { sendReport } from '@/tests/support/reports';
import { startServer, type TestServer } from '@/tests/support/server';

const METRICS_TOKEN = 'only-for-metrics';

let server: TestServer;
beforeAll(async () => {
  const env = { FOOTFALL_METRICS_TOKEN: METRICS_TOKEN, FOOTFALL_TRUST_PROXY: 'loopback', FOOTFALL_RATE_LIMIT: '2' };
  server = await startServer({ env });
});
afterAll(() => server.close());

describe('what stops a start is said in one line', () => {
  test.each([
    ['a taken port', () => ({ PORT: String(server.port) }), /Port \d+ is taken/],
    ['a port that is no number', () => ({ PORT: 'eighty' }), /PORT must be a whole number/],
    [
      'a database that is not PostgreSQL',
      () => ({ DATABASE_URL: 'mysql://user:secret@db/x' }),
      /DATABASE_URL must look like/,
    ],
    [
      'a data folder that cannot be made',
      () => ({ FOOTFALL_DATA_DIR: `${server.dataDir}/footfall.db/x` }),
      /FOOTFALL_DATA_DIR/,
    ],
  ])('%s', async (_name, env, cause) => {
    const { message } = await startServer({ env: env() }).catch((error) => error);
    expect(message).toMatch(/^The server ended with code 1:\nfootfall: .+\n$/);
    expect(message).toMatch(cause);
  });
});

test.skipIf(!hasRedis)('a wrong Redis password is named at the start, and websites count all the same', async () => {
  const redis = await startRedis();
  onTestFinished(redis.dispose);
  const started = await startServer({ env: { REDIS_URL: redis.url.replace('//', '//nobody:hunter2@') } });
  onTestFinished(started.close);
  await started.waitForOutput(/WRONGPASS.*REDIS_URL: Redis cannot be used/);
  expect(started.output()).not.toContain('hunter2');
  expect((await sendReport(started, await started.api.post('/sites', { domain: 'example.com' }))).status).toBe(200);
});

test('a trusted proxy’s clients each have their own allowance', async () => {
  const site = await server.api.post('/sites', { domain: 'proxied.example' });
  const statuses = [];
  for (const client of ['192.0.2.1', '192.0.2.1', '192.0.2.9, 192.0.2.1', '192.0.2.2']) {
    statuses.push((await sendReport(server, site, {}, { 'x-forwarded-for': client })).status);
  }
  expect(statuses).toEqual([200, 200, 429, 200]);
});

describe('metrics', () => {
  const read = (token: string) => server.fetch('/api/metrics', { headers: { authorization: `Bearer ${token}` } });
  async function values() {
    const lines = (await (await read(METRICS_TOKEN)).text()).split('\n').filter((line) => line.startsWith('footfall_'));
    return Object.fromEntries(lines.map((line) => [line.split(' ')[0], Number(line.split(' ')[1])]));
  }

  test('need a token, and theirs opens nothing else', async () => {
    expect((await server.fetch('/api/metrics')).status).toBe(401);
    expect((await read('wrong')).status).toBe(401);
    expect((await read(server.env.FOOTFALL_ADMIN_TOKEN)).status).toBe(200);
    expect(
      (await server.fetch('/api/v1/sites', { headers: { authorization: `Bearer ${METRICS_TOKEN}` } })).status,
    ).toBe(401);
  });

  test('count what is accepted and refused', async () => {
    const site = await server.api.post('/sites', { domain: 'example.com' });
    const { key } = await server.api.post('/bots', { id: 'metered' });
    const before = await values();
    await sendReport(server, site);
    await sendReport(server, site, {}, { origin: 'https://example.org' });
    await server.fetch(`/s/${site.id}/hit`, { method: 'POST', body: 'far too long to be a report' });
    const body = JSON.stringify([{ id: 'a', user: '1' }, { id: 'a', user: '1' }]); // prettier-ignore
    await server.fetch('/api/v1/bots/metered/events', {
      method: 'POST',
      headers: { authorization: `Bearer ${key}` },
      body,
    });
    const after = await values();
    const growth = Object.fromEntries(Object.keys(after).map((name) => [name, after[name]! - before[name]!]));
    expect(growth).toMatchObject({
      footfall_reports_accepted_total: 1,
      'footfall_reports_refused_total{reason="foreign_origin"}': 1,
      'footfall_reports_refused_total{reason="malformed"}': 1,
      'footfall_reports_refused_total{reason="crawler"}': 0,
      'footfall_bot_events_total{outcome="accepted"}': 1,
      'footfall_bot_events_total{outcome="duplicate"}': 1,
      'footfall_store_errors_total{store="redis"}': 0,
    });
    expect(growth.footfall_commit_seconds_count).toBeGreaterThan(0);
    expect(after).toHaveProperty('footfall_queue_depth');
  });
});

test('an address with a final slash redirects to the one without', async () => {
  for (const path of ['/sign-in', '/api/v1/sites']) {
    const { status, headers } = await server.fetch(`${path}/?a=1`, { redirect: 'manual' });
    expect([status, headers.get('location')]).toEqual([308, `${path}?a=1`]);
  }
});

test('a page cannot be framed, and runs only scripts with its own fresh nonce', async () => {
  const headers = { 'x-footfall-frame-origins': 'https://example.com' };
  const [page, again] = await Promise.all([server.fetch('/sign-in', { headers }), server.fetch('/sign-in')]);
  const policy = page.headers.get('content-security-policy')!;
  const nonce = /script-src 'nonce-([^']+)' 'strict-dynamic';/.exec(policy)![1];
  expect(policy).toContain("frame-ancestors 'none'");
  expect(again.headers.get('content-security-policy')).not.toContain(nonce);
  expect(Object.fromEntries(page.headers)).toMatchObject({
    'x-content-type-options': 'nosniff',
    'x-frame-options': 'DENY',
    'referrer-policy': 'same-origin',
  });
  const scripts = (await page.text()).match(/<script[^>]*>/g)!;
  expect(scripts.filter((script) => !script.includes(`nonce="${nonce}"`))).toEqual([]);
});

test('it prints its address and last the owner’s link, and otherwise only JSON', async () => {
  expect(await server.stop()).toBe(0);
  const lines = server.output().split('\n').filter(Boolean);
  expect(lines.filter((line) => !line.startsWith('{"level":'))).toEqual([
    `Footfall is listening on ${server.url}`,
    expect.stringContaining('one-time link'),
    expect.stringContaining(`${server.url}/join/`),
  ]);
});
