/** One contract for both ways in: the fast entry, and Next's route handler on Next's own server. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { encodeReading } from '@/lib/protocol/reading';
import { encodeReport } from '@/lib/protocol/report';
import { encodeVitals } from '@/lib/protocol/vitals';
import { freePort } from '@/scripts/services';
import { apiClient } from '@/tests/support/api-client';
import { browserHeaders, reportOf, sendReport } from '@/tests/support/reports';
import { cleanEnvironment, startServer, type TestServer } from '@/tests/support/server';

const RATE_LIMIT = 30;

let entry: TestServer;
beforeAll(async () => void (entry = await startServer({ env: { FOOTFALL_RATE_LIMIT: String(RATE_LIMIT) } })));
afterAll(() => entry.close());

async function startNextAlone() {
  const port = await freePort();
  const env = { ...cleanEnvironment(), ...entry.env, NODE_ENV: 'production', NEXT_TELEMETRY_DISABLED: '1' };
  const args = ['node_modules/next/dist/bin/next', 'start', '--hostname', '127.0.0.1', '--port', String(port)];
  const child = spawn(process.execPath, args, { env, stdio: 'ignore' });
  const target = {
    fetch: (path: string, init?: RequestInit) => fetch(`http://127.0.0.1:${port}${path}`, init),
    close: () => (child.kill('SIGKILL'), once(child, 'exit')),
  };
  await vi.waitFor(() => target.fetch('/api/health'), { timeout: 60_000 });
  return target;
}

describe.each([
  ['the fast entry', async () => ({ fetch: entry.fetch, close() {} })],
  ['the Next route handler', startNextAlone],
])('%s', (_name, start) => {
  let target;
  beforeAll(async () => void (target = await start()));
  afterAll(() => target.close());

  const newSite = (settings = {}) =>
    apiClient(target.fetch).post('/sites', { domain: 'example.com', publicCounts: true, ...settings });
  const viewsOf = async (site) => (await (await target.fetch(`/s/${site.id}/counts?path=/`)).json()).sitePv;

  async function expectRefusal(reply: Response, status: number, code: string) {
    expect(reply.status).toBe(status);
    expect(reply.headers.get('access-control-allow-origin')).toBe('*');
    expect(await reply.json()).toEqual({ counted: false, error: { code, message: expect.any(String) } });
  }
  const post = (site, { headers = browserHeaders(site), body = encodeReport(reportOf()) as BodyInit } = {}) =>
    target.fetch(`/s/${site.id}/hit`, { method: 'POST', headers, body, duplex: 'half' });

  test('a report is answered with the eight counts, this view included, and sets nothing', async () => {
    const site = await newSite();
    await sendReport(target, site, { page: '/a' });
    await sendReport(target, site, { page: '/b', status: 3 });
    const { status, headers, body } = await sendReport(target, site, { page: '/b', status: 4 });
    expect(status).toBe(200);
    expect(body).toMatchObject({ counted: true, sitePv: 3, siteUv: 1, pagePv: 2, pageUv: 1 });
    expect(Object.keys(body)).toHaveLength(9);
    expect(Object.fromEntries(headers)).toMatchObject({
      'access-control-allow-origin': '*',
      'cache-control': 'no-store',
    });
    expect(headers.has('set-cookie')).toBe(false);
  });

  test.each([
    ['reading', encodeReading({ pageHash: 1, isFirst: true, isNowRead: false, seconds: 5, depth: 50 })],
    ['vitals', encodeVitals(1, { lcp: 120, inp: 100, cls: 1 })],
    ['label', 'arrival\nsource=3\nreferrer=google.com\nlanding=1'],
    ['label', 'broken\npage=1'],
  ])('a message to %s passes a report’s checks, and needs its setting (%#)', async (route, body) => {
    const site = await newSite({ preset: 'product', autoEvents: ['notFound'] });
    const send = (to, changes = {}) =>
      target.fetch(`/s/${to.id}/${route}`, { method: 'POST', headers: { ...browserHeaders(to), ...changes }, body });
    expect(await (await send(site)).json()).toEqual({ counted: true });
    await expectRefusal(await send(site, { origin: 'https://example.org' }), 403, 'foreign_origin');
    await expectRefusal(await send(site, { 'user-agent': 'Googlebot/2.1' }), 202, 'crawler');
    await expectRefusal(await send(await newSite()), 403, 'turned_off');
  });

  test('counts stay private without publicCounts, and a change applies to the very next report', async () => {
    const site = await newSite({ publicCounts: false });
    expect((await sendReport(target, site)).body).toEqual({ counted: true });
    await apiClient(target.fetch).patch(`/sites/${site.id}`, { learnPaths: true });
    expect((await sendReport(target, site)).body).toEqual({ counted: true, wantName: true });
  });

  test.each([
    ['a foreign origin', { origin: 'https://example.org' }, 403, 'foreign_origin'],
    ['a null origin', { origin: 'null' }, 403, 'no_origin'],
    ['no origin', {}, 403, 'no_origin'],
    ['a crawler', { origin: 'https://example.com', 'user-agent': 'Googlebot/2.1' }, 202, 'crawler'],
  ])('%s is not counted', async (_what, headers, status, code) => {
    const site = await newSite();
    await expectRefusal(await post(site, { headers }), status, code);
    expect(await viewsOf(site)).toBe(0);
  });

  test.each([
    ['an empty body', () => new Uint8Array()],
    ['9 bytes', () => new Uint8Array(9).fill(1)],
    ['11 bytes', () => new Uint8Array(11).fill(1)],
    ['100 kB', () => new Uint8Array(100_000).fill(1)],
    ['11 bytes of undeclared length', () => new Blob([new Uint8Array(11).fill(1)]).stream()],
    ['status 0', () => new Uint8Array(10)],
    ['status 5', () => new Uint8Array(10).fill(5)],
  ])('%s gets 400', async (_what, body) => {
    const site = await newSite();
    await expectRefusal(await post(site, { body: body() }), 400, 'malformed');
    expect(await viewsOf(site)).toBe(0);
  });

  test('unknown codes, a detail out of range and a body in chunks still count', async () => {
    const body = new Blob([Uint8Array.of(3, 255, 1, 2), Uint8Array.of(3, 4, 255, 200, 255, 255)]).stream();
    expect(await (await post(await newSite(), { body })).json()).toMatchObject({ sitePv: 1, pageUv: 1 });
  });

  test('an unknown site gets 404', async () => {
    await expectRefusal(await post({ id: 'nosuchsite', domain: 'example.com' }), 404, 'unknown_site');
  });

  test('GET counts nothing', async () => {
    const site = await newSite();
    expect((await target.fetch(`/s/${site.id}/hit`)).status).toBe(405);
    expect(await viewsOf(site)).toBe(0);
  });

  test('an address beyond its limit gets 429, whatever it says its address is', async () => {
    const site = await newSite();
    await Promise.all(Array.from({ length: RATE_LIMIT }, () => sendReport(target, site)));
    const reply = await post(site, { headers: { ...browserHeaders(site), 'x-forwarded-for': '192.0.2.7' } });
    expect(Number(reply.headers.get('retry-after'))).toBeGreaterThan(0);
    await expectRefusal(reply, 429, 'rate_limited');
    expect(await viewsOf(site)).toBe(RATE_LIMIT);
    expect((await sendReport(target, await newSite())).status).toBe(200);
  });
});
