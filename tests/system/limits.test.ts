/** Inputs at and far beyond their limits, against a server whose heap is too small to hold them whole. */
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { encodeReport } from '@/lib/protocol/report';
import { MAX_QUEUED } from '@/lib/sites/intake/group-commit';
import { rawPost, startLoad } from '@/tests/support/load';
import { rawConnection } from '@/tests/support/raw-connection';
import { browserHeaders, reportOf, sendReport } from '@/tests/support/reports';
import { ADMIN_TOKEN } from '@/tests/support/api-client';
import { startServer, type TestServer } from '@/tests/support/server';
import { NO_RATE_LIMIT, PATIENCE } from '@/tests/support/traffic';

const MIB = 1024 * 1024;
const NEW_PAGES_PER_DAY = 20_000;

let server: TestServer;
let site;
let bot;
beforeAll(async () => {
  server = await startServer({ env: { NODE_OPTIONS: '--max-old-space-size=128', FOOTFALL_TRUST_PROXY: 'loopback' } });
  site = await server.api.post('/sites', { domain: 'example.com' });
  bot = await server.api.post('/bots', { id: 'limited' });
});
afterAll(() => server.close());

afterEach(async () => {
  expect((await sendReport(server, site)).status).toBe(200);
  expect((await server.api.send('GET', '/sites')).status).toBe(200);
  expect(server.output()).not.toContain('"level":"error"');
});

/** A gigabyte of spaces whose length is not declared. `sent` says how much was taken. */
function hugeBody() {
  const progress = { sent: 0 };
  const chunk = new Uint8Array(64 * 1024).fill(32);
  const body = new ReadableStream({
    pull: (controller) =>
      (progress.sent += chunk.length) > 1024 * MIB ? controller.close() : controller.enqueue(chunk),
  });
  return { body, progress };
}

async function post(path: string, token: string, body: BodyInit) {
  const headers = { authorization: `Bearer ${token}`, ...browserHeaders(site) };
  const reply = await server.fetch(path, { method: 'POST', headers, body, duplex: 'half' } as RequestInit);
  return { status: reply.status, message: (await reply.json()).error?.message };
}
const toBot = (body: BodyInit) => post(`/api/v1/bots/${bot.id}/events`, bot.key, body);
const toOwnerApi = (body: BodyInit) => post('/api/v1/sites', ADMIN_TOKEN, body);

test.each([
  ['a report', 400, (body) => post(`/s/${site.id}/hit`, '', body)],
  ['a page’s name', 400, (body) => post(`/s/${site.id}/name`, '', body)],
  ['a label', 400, (body) => post(`/s/${site.id}/label`, '', body)],
  ['a bot’s batch', 413, toBot],
  ['the owner API', 413, toOwnerApi],
])('a gigabyte as %s gets %i, nearly all of it unread', async (_name, status, send) => {
  const { body, progress } = hugeBody();
  expect(await send(body)).toEqual({ status, message: expect.stringContaining('larger than') });
  expect(progress.sent).toBeLessThan(100 * MIB);
});

test('a page takes no body', async () => {
  const { body, progress } = hugeBody();
  expect((await post('/sign-in', '', body)).status).toBe(405);
  expect(progress.sent).toBeLessThan(100 * MIB);
});

test.each([
  ['GET /share/%ff', 400],
  ['GET /api/v1/sites/%ff', 400],
  ['TRACE /api/v1/sites', 405],
  ['GET /_next/image?url=/icon.svg&w=64&q=75', 404],
])('%s gets %i', async (line, status) => {
  const { socket, closed } = await rawConnection(server.port);
  socket.write(`${line} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n`);
  expect(await closed).toMatch(new RegExp(`^HTTP/1.1 ${status}`));
});

test.each([
  ['a bot’s batch', toBot],
  ['the owner API', toOwnerApi],
])('JSON nested half a million deep in %s gets 400', async (_name, send) => {
  const nested = '['.repeat(500_000) + ']'.repeat(500_000);
  expect(await send(nested)).toEqual({ status: 400, message: expect.stringContaining('nested') });
});

test('a batch may have 1,000 items and no more', async () => {
  const batch = (length: number) => JSON.stringify(Array.from({ length }, (_, id) => ({ id: `e${id}`, user: '1' })));
  expect((await toBot(batch(1_000))).status).toBe(200);
  for (const body of [batch(1_001), `[${'{},'.repeat(500_000)}{}]`]) {
    expect(await toBot(body)).toEqual({ status: 400, message: expect.stringMatching(/1,?000/) });
  }
});

test('a range may be twenty years and no more', async () => {
  for (const path of [`/sites/${site.id}/stats`, `/bots/${bot.id}/stats`]) {
    expect((await server.api.get(`${path}?from=2005-01-01&to=2024-12-31`)).days).toHaveLength(7_305);
    for (const range of ['from=2004-12-31&to=2024-12-31', 'from=0001-01-01&to=9999-12-31']) {
      expect((await server.api.send('GET', `${path}?${range}`)).status).toBe(400);
    }
  }
});

test('300 connections that stall, 60 of them within large bodies, do not hold up a report', async () => {
  const largeBody = rawPost(`/api/v1/bots/${bot.id}/events`, {}, Buffer.alloc(4 * MIB, ' ')).subarray(0, -1);
  const connections = [];
  for (let index = 0; index < 300; index++) {
    connections.push(await rawConnection(server.port));
    connections[index]!.socket.write(index % 5 ? 'POST /s/' : largeBody);
  }
  const refused = () => connections.filter(({ received }) => received().includes('"overloaded"')).length;
  await expect.poll(refused, PATIENCE).toBeGreaterThan(0);
  expect((await sendReport(server, site)).status).toBe(200);
  for (const { socket } of connections) socket.destroy();
});

test('a flood of new pages, each from a new address, stops at the daily cap and keeps the total', async () => {
  const flooded = await server.api.post('/sites', { domain: 'example.org' });
  let count = 0;
  function next() {
    const headers = {
      ...browserHeaders(flooded),
      'x-forwarded-for': `10.${++count >> 16}.${(count >> 8) & 255}.${count & 255}`,
    };
    if (count === NEW_PAGES_PER_DAY + 500) void load.stop();
    return rawPost(`/s/${flooded.id}/hit`, headers, encodeReport(reportOf({ pageHash: count })));
  }
  const load = startLoad({ port: server.port, connections: 200, maxSeconds: 100, next });
  expect((await load.finished).acknowledged).toBe(count);
  expect((await server.api.get(`/sites/${flooded.id}/stats`)).views).toBe(count);
  const pages = await server.api.get(`/sites/${flooded.id}/pages?limit=1`);
  expect(pages.otherPagesViews).toBe(count - NEW_PAGES_PER_DAY);
});

test('twice the reports that may wait for a commit are all refused, and none is stored', async () => {
  const locked = await startServer({ env: { NODE_OPTIONS: '--max-old-space-size=128', ...NO_RATE_LIMIT } });
  onTestFinished(locked.close);
  const flooded = await locked.api.post('/sites', { domain: 'example.com' });
  const report = rawPost(`/s/${flooded.id}/hit`, browserHeaders(flooded), encodeReport(reportOf()));
  const connections = await Promise.all(Array.from({ length: 50 }, () => rawConnection(locked.port)));
  const count = (text: string) => connections.reduce((sum, { received }) => sum + received().split(text).length - 1, 0);
  // Once every connection has been taken up, the flood is read in one go.
  for (const { socket } of connections) socket.write(report);
  await expect.poll(() => count('HTTP/1.1 200'), PATIENCE).toBe(connections.length);

  const other = new Sqlite(join(locked.dataDir, 'footfall.db'), { timeout: 60_000 }).exec('BEGIN EXCLUSIVE');
  const flood = Buffer.concat(Array((2 * MAX_QUEUED) / connections.length).fill(report));
  for (const { socket } of connections) socket.write(flood);
  await expect.poll(() => count('HTTP/1.1 503'), PATIENCE).toBe(2 * MAX_QUEUED);
  expect(count('"overloaded"')).toBeGreaterThan(0);
  other.close();
  expect((await sendReport(locked, flooded)).status).toBe(200);
  expect((await locked.api.get(`/sites/${flooded.id}/stats`)).views).toBe(connections.length + 1);
});
