/**
 * Gives a running release something of everything, through its public routes alone. When a feature stores something
 * new, add it here, so that the next release's fixtures have it.
 */
import { cookieOf, PASSWORD } from '@/tests/support/accounts';
import { apiClient } from '@/tests/support/api-client';
import { paymentUpdate } from '@/tests/support/bot-counters';
import { botClient, messages } from '@/tests/support/bots';
import { addOwnersRecords, OUTCOME_SETTINGS, sendOutcomes } from '@/tests/support/filled-outcomes';
import { fixture, fixtureFiles, importingSite, upload, zipOf } from '@/tests/support/imports';
import { BOT_TOKEN } from '@/tests/support/receivers';
import { browserHeaders, sendReport } from '@/tests/support/reports';
import type { TestServer } from '@/tests/support/server';
import { ALERT_PORT, KEPT_AT, PUBLIC_URL } from './kept';

const tokenIn = (url: string) => url.split('/').at(-1);

async function fillSite(server: TestServer) {
  const labels = ['referrer', 'campaign', 'event', 'country'];
  const site = await importingSite(server, { ...OUTCOME_SETTINGS, labels, aliases: ['example.org'] });
  for (const [time, fields] of [
    [
      '2025-01-20T04:00:00Z',
      { status: 1, page: '/你好', source: 3, browser: 2, os: 1, timeToFirstByte: 100, loadTime: 150 },
    ],
    ['2025-03-05T04:00:00Z', { status: 2, detail: 44 }],
    [KEPT_AT, { status: 1 }],
  ] as const) {
    await server.restart({ TEST_NOW: time });
    await sendReport(server, site, fields);
    await sendOutcomes(server, site);
  }
  await addOwnersRecords(server, site);
  await sendReport(server, site, { status: 3, page: '/你好', detail: 2 });
  await sendReport(server, site, {}, { origin: 'https://elsewhere.example' });
  for (const body of ['referrer\nexample.net', 'campaign\na\nb\nc', 'event\nsignup\n1', 'country\nAsia/Tokyo']) {
    await server.fetch(`/s/${site.id}/label`, { method: 'POST', headers: browserHeaders(site), body });
  }
  await server.api.post(`${site.base}/names`, { addresses: ['/', '/你好'] });
  await server.api.patch(site.base, { name: 'The blog', honourDoNotTrack: true });
  await site.undo(await site.import(fixture('umami.csv')));
  await site.import(fixture('days.csv'));
  await site.import(zipOf(fixtureFiles('plausible')));
  await site.import(fixture('google-analytics.csv'));
  await server.api.put(`${site.base}/starting-counts`, { views: 1000, visitors: 400 });
  await server.api.put(`${site.base}/starting-counts/pages`, { address: '/你好', views: 50, visitors: 9 });

  const deleted = await server.api.post('/sites', { domain: 'deleted.example' });
  await sendReport(server, deleted);
  await server.api.delete(`/sites/${deleted.id}`, { confirm: deleted.domain });
  return { id: site.id, domain: site.domain };
}

async function fillBot(server: TestServer) {
  const channelRules = [{ match: 'prefix', payload: 'ad_' }];
  const bot = botClient(server, await server.api.post('/bots', { id: 'helper', channelRules }));
  const updates = messages(21, 60, { at: '2025-03-09T10:00:00Z', text: '/start ad_spring' });
  const event = { id: 'first', user: '1', kind: 'payment' };
  await server.api.put(`${bot.path}/audit`, { oneIn: 1 });
  await bot.updates(messages(1, 30, { at: '2025-02-27T10:00:00Z' }));
  await bot.updates(updates);
  await bot.events([event, event, {}]);
  await server.api.post(`${bot.path}/notes`, { date: '2025-03-09', text: 'Spring ad' });
  await server.api.post(`${bot.path}/costs`, { channel: 'spring', date: '2025-03-09', amount: 12.5, currency: 'EUR' });
  await server.api.patch(bot.path, { keepLifetime: true, measureAudience: true });
  await bot.updates([paymentUpdate(21, 'XTR', 250), paymentUpdate(21, 'XTR', 50, 'refunded_payment')]);
  await bot.events([{ id: 'order', user: 22, amount: 4.99, currency: 'USD', fromChannel: 'spring', language: 'de' }]);
  await upload(server, `${bot.path}/imports`, 'user_id,first_seen,channel\n1,2024-03-01,spring\n500,2025-03-01,\n');
  return { id: bot.id, key: bot.key, counted: { updates, event } };
}

async function fillAccounts(server: TestServer, siteId: string, botId: string) {
  const stranger = apiClient(server.fetch, { origin: PUBLIC_URL });
  async function join(token: string | undefined, email: string) {
    const { headers } = await stranger.send('POST', '/auth/join', { token, email, password: PASSWORD });
    return { email, password: PASSWORD, cookie: cookieOf(headers) };
  }
  // People are listed by when they joined.
  await server.restart({ TEST_NOW: '2025-03-10T11:00:00Z' });
  const owner = await join(
    server
      .output()
      .match(/(?<=\/join\/)[\w-]+/g)
      ?.at(-1),
    'owner@example.com',
  );
  const asOwner = apiClient(server.fetch, { origin: PUBLIC_URL, cookie: owner.cookie });
  const invite = async () =>
    tokenIn((await asOwner.post('/invitations', { role: 'viewer', resources: [{ kind: 'site', id: siteId }] })).url);
  await server.restart({ TEST_NOW: KEPT_AT });
  const viewer = await join(await invite(), 'viewer@example.com');

  const locked = {
    token: tokenIn((await asOwner.post(`/bots/${botId}/shares`, { password: PASSWORD })).url),
    password: PASSWORD,
  };
  return {
    owner,
    viewer,
    invitation: await invite(),
    apiToken: (await asOwner.post('/tokens', { name: 'Reports', scope: 'read' })).token,
    siteShare: tokenIn((await asOwner.post(`/sites/${siteId}/shares`, { name: 'Open' })).url),
    botShare: { ...locked, cookie: cookieOf((await stranger.send('POST', '/auth/unlock-share', locked)).headers) },
  };
}

async function fillAlerts(server: TestServer) {
  const target = {
    kind: 'telegram',
    botToken: BOT_TOKEN,
    chatId: '-1001234',
    apiUrl: `http://127.0.0.1:${ALERT_PORT}`,
  };
  // Without topics, so that nothing is sent until a test asks.
  const { id } = await server.api.post('/alerts/destinations', { name: 'Paused', topics: [], target });
  return { id, botToken: BOT_TOKEN };
}

/** Resolves to the ids and credentials that its users would hold. */
export async function fillRelease(server: TestServer) {
  const site = await fillSite(server);
  const bot = await fillBot(server);
  const accounts = await fillAccounts(server, site.id, bot.id);
  const destination = await fillAlerts(server);
  // Stopping writes what is buffered and runs the jobs.
  await server.restart();
  return { site, bot, destination, ...accounts };
}
