/** After real visits and updates, nothing that the server wrote anywhere says who anyone is. */
import { expect, test } from '@playwright/test';
import { AUTO_EVENTS, LABELS } from '@/lib/sites/model/site';
import { findPostgresql, findRedis, startPostgresql, startRedis } from '@/scripts/services';
import { apiClient } from '@/tests/support/api-client';
import { HLL_SECRET } from '@/tests/support/fixed-secret';
import { launchData, MINI_APP_ENV, TELEGRAM_ID } from '@/tests/support/mini-app';
import { startProxyingSite } from '@/tests/support/proxying-site';
import { BROWSER_USER_AGENT, sendReport } from '@/tests/support/reports';
import { startServer, type TestServer } from '@/tests/support/server';
import { findTraces, readFolder, readRedis } from '@/tests/support/traces';

const PRIVATE = {
  address: '203.0.113.187',
  // Short enough to be an event's name, which the test's own check needs.
  userAgent: 'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 Chrome/131.0.6778.913 Safari/537.36',
  browserVersion: '131.0.6778.913',
  path: 'unlisted-draft-k3v9q',
  query: 'reset-token-m8z2w',
  referrerPath: 'inbox-thread-p4x7d',
  fileName: 'payslip-h6r1t',
  timeZone: 'Australia/Broken_Hill',
  telegramId: '71948265037419',
  telegramName: 'handle_w5n8c',
  text: 'what-was-written-j2f6b',
  startPayload: 'invite_g9s4y',
  eventUser: 'customer-d7l3e',
  eventId: 'order-a1u5o',
};
const PROXIED = { 'x-forwarded-for': PRIVATE.address };
const BOT_ID = 'privacy-test-bot';

test.use({ userAgent: PRIVATE.userAgent, timezoneId: PRIVATE.timeZone });

/** With every measure on, which is the most that a browser can be made to send without `learnPaths`. */
async function visitSite(page, server: TestServer) {
  const settings = {
    domain: 'localhost',
    publicCounts: true,
    labels: LABELS,
    autoEvents: AUTO_EVENTS,
    measureReading: true,
    measureVitals: true,
    arrivalDays: 7,
  };
  const site = await server.api.post('/sites', settings);
  const html = `<a href="/${PRIVATE.path}/${PRIVATE.fileName}.pdf" onclick="return false" data-footfall="signup">Get</a>`;
  const website = await startProxyingSite(server.url, site.id, { html, proxyHeaders: PROXIED });
  const address = `/${PRIVATE.path}?id=${PRIVATE.query}&utm_campaign=spring&utm_term=${PRIVATE.query}`;
  await page.goto(website.url + address, { referer: `http://mail.example/${PRIVATE.referrerPath}` });
  await page.getByText('Get').click();
  await expect.poll(() => website.sentTo('label').length).toBe(6);
  await page.goto(`${website.url}/missing/${PRIVATE.path}`);
  await expect.poll(() => [website.sentTo('hit').length, website.sentTo('label').length]).toEqual([2, 7]);
  await expect.poll(() => website.sentTo('reading').length).toBeGreaterThan(0);
  await website.close();
  expect(website.sentTo('hit')[0].headers).toMatchObject({ ...PROXIED, 'user-agent': PRIVATE.userAgent });

  // Refusals and look-ups are where a request is most likely to be quoted.
  const headers = { ...PROXIED, 'user-agent': PRIVATE.userAgent, origin: website.url, referer: website.url + address };
  const statuses = [
    await sendReport(server, site, {}, { ...headers, origin: 'https://elsewhere.example' }),
    await sendReport(server, site, {}, { ...headers, 'user-agent': `${PRIVATE.userAgent} Googlebot/2.1` }),
    await server.fetch(`/s/${site.id}/hit`, { method: 'POST', headers, body: address }),
    await server.fetch(`/s/${site.id}/name`, { method: 'POST', headers, body: `/missing/${PRIVATE.path}` }),
    await server.fetch(`/s/${site.id}/label`, {
      method: 'POST',
      headers,
      body: `referrer\na.example/${PRIVATE.referrerPath}`,
    }),
    await server.fetch(`/s/${site.id}/counts?path=${encodeURIComponent(address)}`, { headers }),
    await server.fetch(`/s/${site.id}/badge/pagePv.svg?path=/${PRIVATE.path}`, { headers }),
    await server.fetch(`/privacy/${site.id}`, { headers }),
    await server.fetch(address, { headers }),
  ].map(({ status }) => status);
  expect(statuses).toEqual([403, 202, 400, 403, 400, 200, 200, 200, 404]);
  expect(await server.api.get(`/sites/${site.id}/stats`)).toMatchObject({ views: 2, visitors: 1 });
  return site;
}

/** With an audit running, which is when the most is kept about users. */
async function useBot(server: TestServer) {
  const { key } = await server.api.post('/bots', { id: BOT_ID });
  await server.api.put(`/bots/${BOT_ID}/audit`, { hours: 1, oneIn: 1 });
  const headers = { ...PROXIED, authorization: `Bearer ${key}` };
  const bot = apiClient(server.fetch, headers);
  const from = { id: Number(PRIVATE.telegramId), first_name: PRIVATE.telegramName, username: PRIVATE.telegramName };
  const message = (text: string) => ({
    from,
    chat: { ...from, type: 'private' },
    date: Math.floor(Date.now() / 1000),
    text,
  });
  const texts = [
    PRIVATE.text,
    `/help ${PRIVATE.text}`,
    `/start ${PRIVATE.startPayload}`,
    `/user_${PRIVATE.telegramId}`,
  ];
  const updates = [
    ...texts.map((text) => ({ message: message(text) })),
    { callback_query: { from, data: PRIVATE.text } },
    { message: { ...message(PRIVATE.text), date: 1 } },
    { message: PRIVATE.text },
  ].map((update, index) => ({ update_id: index + 1, ...update }));
  expect(await bot.post(`/bots/${BOT_ID}/updates`, updates)).toMatchObject({ accepted: 5, rejected: { length: 2 } });
  await bot.post(`/bots/${BOT_ID}/events`, [
    { id: PRIVATE.eventId, user: PRIVATE.telegramId },
    { id: `${PRIVATE.eventId}-2`, session: PRIVATE.eventUser },
  ]);
  const body = JSON.stringify(updates);
  const path = `/api/v1/bots/${BOT_ID}/updates`;
  expect((await server.fetch(path, { method: 'POST', headers, body: body.slice(0, -5) })).status).toBe(400);
  expect((await server.fetch(path, { method: 'POST', headers: PROXIED, body })).status).toBe(401);
  expect(await server.api.get(`/bots/${BOT_ID}/stats`)).toMatchObject({ users: 2, events: 7 });
}

async function useMiniApp(server: TestServer) {
  await server.api.patch(`/bots/${BOT_ID}`, { telegramId: TELEGRAM_ID });
  const profile = { username: PRIVATE.telegramName };
  const fields = { start_param: PRIVATE.startPayload };
  const signed = launchData(Number(PRIVATE.telegramId), Date.now(), { profile, fields });
  const send = async (initData: string) => {
    const body = JSON.stringify({ initData, launch: true, events: [{ id: PRIVATE.eventId, name: 'checkout' }] });
    return (await server.fetch(`/s/bots/${BOT_ID}/app`, { method: 'POST', headers: PROXIED, body })).status;
  };
  expect([await send(signed), await send(`${signed}&added=1`)]).toEqual([200, 403]);
}

const STACKS = {
  'SQLite with embedded sketches': async () => ({ env: {}, read: async () => ({}), dispose: async () => {} }),
  'PostgreSQL with Redis': async () => {
    test.skip(!findPostgresql() || !findRedis(), 'PostgreSQL or Redis is not installed');
    // PostgreSQL logs every statement with its values into its folder, and Redis appends every write to a file in its own.
    const postgresql = await startPostgresql(['-F', '-c', 'logging_collector=on', '-c', 'log_statement=all']);
    const redis = await startRedis(['--rdbcompression', 'no']);
    return {
      env: { DATABASE_URL: postgresql.url, REDIS_URL: redis.url },
      read: async () => ({
        database: readFolder(postgresql.folder),
        redis: [...(await readRedis(redis.url)), ...readFolder(redis.folder)],
      }),
      dispose: () => Promise.all([postgresql.dispose(), redis.dispose()]),
    };
  },
};

for (const [name, startStores] of Object.entries(STACKS)) {
  test(`nothing identifies a person on ${name}`, async ({ page, context }) => {
    const stores = await startStores();
    const server = await startServer({
      env: { ...stores.env, ...MINI_APP_ENV, HLL_SECRET, FOOTFALL_TRUST_PROXY: 'loopback' },
    });
    async function readEverything() {
      const whileRunning = readFolder(server.dataDir);
      await server.stop();
      const { database = [], ...others } = await stores.read();
      const files = [...database, ...whileRunning, ...readFolder(server.dataDir)];
      return { database: files, log: [Buffer.from(server.output())], ...others };
    }

    try {
      const site = await visitSite(page, server);
      await useBot(server);
      await useMiniApp(server);
      expect(await context.cookies()).toEqual([]);
      const places = await readEverything();
      for (const [place, contents] of Object.entries(places)) {
        // Each place must yield something that is known to be there, or it was not really read.
        const known = place === 'log' ? server.url : BOT_ID;
        expect(findTraces(contents, { known, ...PRIVATE }), place).toEqual(['known']);
      }

      // The same search must find every value once it has been handed over on purpose, as the name of an event.
      await server.restart();
      for (const value of Object.values(PRIVATE)) {
        const headers = { origin: 'http://localhost', 'user-agent': BROWSER_USER_AGENT };
        await server.fetch(`/s/${site.id}/label`, { method: 'POST', headers, body: `event\n${value}\n0` });
      }
      expect(findTraces((await readEverything()).database, PRIVATE)).toEqual(Object.keys(PRIVATE));
    } finally {
      await server.close();
      await stores.dispose();
    }
  });
}
