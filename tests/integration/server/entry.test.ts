import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { StoreError } from '@/lib/common/errors';
import { CONNECTION_LIMITS } from '@/lib/server/entry/connection-limits';
import { createEntry } from '@/lib/server/entry/entry';
import { createSite } from '@/lib/sites/store/records';
import { openApp, type App } from '@/tests/support/app';
import { rawConnection } from '@/tests/support/raw-connection';
import { sendReport } from '@/tests/support/reports';

const PATIENCE = { timeout: 20_000 };
const echoHeaders: RequestListener = (request, response) => response.end(JSON.stringify(request.headers));

let app: App;
let site;
beforeAll(async () => {
  app = await openApp({ env: { FOOTFALL_RATE_LIMIT: '0' } });
  site = await createSite(app.db, { domain: 'example.com' }, 0);
});
afterAll(() => app.close());

/** The entry with its own limits, in front of a stand-in for the dashboard thread. */
async function openEntry({ limits = {}, upstream = echoHeaders, trustedProxies = [] as string[] } = {}) {
  const portOf = async (server) =>
    (await once(server.listen(0, '127.0.0.1'), 'listening'), server.address() as AddressInfo).port;
  const behind = createServer(upstream);
  const target = { port: await portOf(behind), pass: 'the pass' };
  const runtime = { ...app.runtime, settings: { ...app.runtime.settings, trustedProxies } };
  const entry = createEntry(runtime, async () => target, { ...CONNECTION_LIMITS, checkEveryMs: 20, ...limits });
  const port = await portOf(entry.server);
  onTestFinished(() => {
    for (const server of [entry.server, behind]) server.close().closeAllConnections();
  });
  return {
    entry,
    behind,
    fetch: (path: string, init?: RequestInit) => fetch(`http://127.0.0.1:${port}${path}`, init),
    async send(start: string) {
      const connection = await rawConnection(port);
      connection.socket.write(start);
      return connection;
    },
  };
}

const head = (path: string, ...headers: string[]) =>
  [`POST ${path} HTTP/1.1`, 'Host: x', ...headers, '', ''].join('\r\n');
const hit = (...headers: string[]) => head(`/s/${site.id}/hit`, 'Origin: https://example.com', ...headers);

describe('slow and idle connections are closed', () => {
  test.each([
    ['one that sends nothing', ''],
    ['one that never ends its headers', 'POST /s/x/hit HTTP/1.1\r\nHost: x\r\n'],
  ])('%s', async (_name, start) => {
    const { send } = await openEntry({ limits: { headersMs: 100 } });
    expect(await (await send(start)).closed).toContain('408');
  });

  test('one that never ends its report', async () => {
    const { send } = await openEntry({ limits: { publicBodyMs: 100 } });
    expect(await (await send(`${hit('Content-Length: 10')}123`)).closed).toMatch(/^HTTP\/1.1 400.*"counted":false/s);
  });

  test('one that sends no second request', async () => {
    const { send } = await openEntry({ limits: { idleMs: 100 } });
    expect(await (await send(`${hit('Content-Length: 10')}\x01234567890`)).closed).toContain('"counted":true');
  });

  test('one whose upload stalls', async () => {
    const { send } = await openEntry({ limits: { stalledMs: 100 }, upstream: (request) => request.resume() });
    expect(await (await send(`${head('/upload', 'Content-Length: 100')}start`)).closed).toBe('');
  });

  test('but not one that waits for the dashboard', async () => {
    const upstream = (_request, response) => setTimeout(() => response.end('done'), 400);
    const { fetch } = await openEntry({ limits: { stalledMs: 100 }, upstream });
    expect(await (await fetch('/slow')).text()).toBe('done');
  });
});

describe('what is too large is refused', () => {
  test.each([
    ['declared', () => hit('Content-Length: 1000000000')],
    ['chunked', () => `${hit('Transfer-Encoding: chunked')}10000000\r\n${'x'.repeat(11)}`],
  ])('a %s body is cut off unread', async (_name, start) => {
    const { send, entry } = await openEntry();
    const accepted = once(entry.server, 'connection');
    const connection = await send(start());
    connection.socket.write(Buffer.alloc(20_000_000));
    expect(await connection.closed).toMatch(/^HTTP\/1.1 400.*Connection: close.*"counted":false/s);
    expect((await accepted)[0].bytesRead).toBeLessThan(500_000);
  });

  test('headers', async () => {
    const { send } = await openEntry();
    expect(await (await send(hit(`Cookie: ${'x'.repeat(17_000)}`))).closed).toContain('431');
  });

  test('a connection beyond the limit, while those within it are served', async () => {
    const { send } = await openEntry({ limits: { maxConnections: 1 } });
    const within = await send(hit('Content-Length: 10', 'Connection: close'));
    expect(await (await send('')).closed).toBe('');
    within.socket.write('\x01234567890');
    expect(await within.closed).toContain('"counted":true');
  });

  test('large bodies beyond what may be held at once, until those are gone; reports still pass', async () => {
    const entry = await openEntry({ limits: { heldBodyBytes: 100_000 } });
    const post = () => entry.fetch('/api/v1/bots/none/events', { method: 'POST', body: ' '.repeat(60_000) });
    const holding = await entry.send(head('/api/v1/bots/none/events', 'Content-Length: 90000') + ' '.repeat(60_000));
    await expect.poll(async () => (await post()).headers.get('retry-after'), PATIENCE).toBe('5');
    expect((await sendReport(entry, site)).status).toBe(200);
    holding.socket.destroy();
    await expect.poll(async () => (await post()).status, PATIENCE).toBe(401);
  });
});

test('a route that takes too long gets 503, which does not claim that nothing was counted', async () => {
  const entry = await openEntry({ limits: { answerMs: 50 } });
  let release = () => {};
  const held = app.db.transaction(() => new Promise<void>((resolve) => (release = resolve)));
  const { status, headers, body } = await sendReport(entry, site);
  release();
  await held;
  expect([status, headers.get('retry-after'), body.counted]).toEqual([503, '5', undefined]);
});

describe('passing on to the dashboard', () => {
  const forged = {
    'x-footfall-client': '192.0.2.1',
    'x-footfall-trusted-proxy': 'true',
    'x-forwarded-for': '192.0.2.2',
  };

  test.each([
    [[], '127.0.0.1', 'false'],
    [['127.0.0.0/8'], '192.0.2.2', 'true'],
  ])('with trusted proxies %j the client is %s', async (trustedProxies, client, isTrusted) => {
    const { fetch } = await openEntry({ trustedProxies });
    expect(await (await fetch('/page', { headers: forged })).json()).toMatchObject({
      'x-footfall-client': client,
      'x-forwarded-for': client,
      'x-footfall-trusted-proxy': isTrusted,
    });
  });

  test('an upload streams: its start arrives before its end is sent', async () => {
    let arrived = '';
    const upstream = (request, response) =>
      request.on('data', (chunk) => (arrived += chunk)).on('end', () => response.end('whole'));
    const { send } = await openEntry({ upstream });
    const connection = await send(`${head('/upload', 'Content-Length: 8', 'Connection: close')}start`);
    await expect.poll(() => arrived, PATIENCE).toBe('start');
    connection.socket.write('end');
    expect(await connection.closed).toContain('whole');
  });

  test('an upload that is refused early gets its answer', async () => {
    const { fetch } = await openEntry({ upstream: (_request, response) => response.writeHead(413).end('too large') });
    const reply = await fetch('/upload', { method: 'POST', body: Buffer.alloc(30_000_000) });
    expect([reply.status, await reply.text()]).toEqual([413, 'too large']);
  });

  test('a client that leaves ends its request to the dashboard', async () => {
    const { send, behind } = await openEntry({ upstream: () => {} });
    const connection = await send(`${head('/upload', 'Content-Length: 100')}start`);
    const [request] = await once(behind, 'request');
    connection.socket.destroy();
    await expect(text(request)).rejects.toThrow('aborted');
  });

  test('a cached site is dropped after a change to it, and not after a read or a refusal', async () => {
    const { fetch } = await openEntry();
    const forget = vi.spyOn(app.runtime.sites.directory, 'forget');
    await fetch('/page');
    expect(forget).not.toHaveBeenCalled();
    await fetch('/api/v1/sites/x', { method: 'PATCH' });
    await fetch('/api/v1/sites/y/events?a', { method: 'POST' });
    await fetch('/api/v1/archives', { method: 'POST' });
    expect(forget.mock.calls).toEqual([['x'], ['y']]);
    const refusing = await openEntry({ upstream: (_request, response) => response.writeHead(401).end() });
    await refusing.fetch('/api/v1/sites/x', { method: 'PATCH' });
    expect(forget).toHaveBeenCalledTimes(2);
  });

  test('a page that waits while the database does not answer gets 503', async () => {
    const { fetch } = await openEntry({ upstream: () => {} });
    const query = vi.spyOn(app.db, 'query').mockRejectedValue(new StoreError('database', 'nothing-written', null));
    onTestFinished(() => query.mockRestore());
    const { status, headers } = await fetch('/page');
    expect([status, headers.get('retry-after')]).toEqual([503, '5']);
  });

  test('without the dashboard pages get 503 and reports still count', async () => {
    const entry = await openEntry();
    await once(entry.behind.close(), 'close');
    expect((await entry.fetch('/page')).status).toBe(503);
    expect((await sendReport(entry, site)).status).toBe(200);
  });
});
