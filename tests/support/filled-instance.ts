/** A small instance with something of everything, for tests of archives and backups. */
import { ownerRoutes } from '@/lib/api/routes';
import { schedulerFor } from '@/lib/server/jobs';
import { signUp } from './accounts';
import type { App } from './app';
import { paymentUpdate } from './bot-counters';
import { botClient, messages } from './bots';
import { addOwnersRecords, OUTCOME_SETTINGS, sendOutcomes } from './filled-outcomes';
import { fixture, fixtureFiles, importingSite, upload, zipOf } from './imports';
import { browserHeaders, sendReport } from './reports';

export const FILLED_AT = '2025-03-10T12:00:00Z';
export const OWNER_EMAIL = 'owner@example.com';

async function fillSite(app: App) {
  const site = await importingSite(app, { ...OUTCOME_SETTINGS, labels: ['event'], aliases: ['example.org'] });
  for (const [date, fields] of [
    ['2025-01-20', { status: 1, page: '/你好', source: 3, browser: 2, os: 1, timeToFirstByte: 100, loadTime: 150 }],
    ['2025-03-05', { status: 2, detail: 44 }],
    ['2025-03-10', { status: 1 }],
    ['2025-03-10', { status: 3, page: '/你好', detail: 2 }],
  ] as const) {
    app.setTime(`${date}T04:00:00Z`);
    await sendReport(app, site, fields);
    await sendOutcomes(app, site);
  }
  app.setTime(FILLED_AT);
  await addOwnersRecords(app, site);
  await app.fetch(`/s/${site.id}/label`, { method: 'POST', headers: browserHeaders(site), body: 'event\n=signup\n1' });
  await sendReport(app, site, {}, { origin: 'https://elsewhere.example' });
  await app.runtime.sites.intake.flush();

  await site.undo(await site.import(fixture('umami.csv')));
  await site.import(fixture('days.csv'));
  await site.import(zipOf(fixtureFiles('plausible')));
  await site.import(fixture('google-analytics.csv'));
  await app.api.put(`${site.base}/starting-counts`, { views: 1000, visitors: 400 });
  await app.api.put(`${site.base}/starting-counts/pages`, { address: '/你好', views: 50, visitors: 9 });
  return site;
}

async function fillBot(app: App) {
  const channelRules = [{ match: 'prefix', payload: 'ad_' }];
  const bot = botClient(app, await app.api.post('/bots', { id: 'helper', channelRules }));
  await app.api.patch(bot.path, { keepLifetime: true, measureAudience: true });
  // A day that has expired since, and so is in the lifetime sketch.
  app.setTime('2024-11-20T12:00:00Z');
  await bot.updates(messages(900, 902, { at: '2024-11-20T10:00:00Z' }));
  await bot.stats();
  app.setTime(FILLED_AT);
  await upload(app, `${bot.path}/imports`, 'user_id,first_seen,channel\n1,2024-03-01,spring\n500,2025-03-01,\n');
  await bot.updates(messages(1, 30, { at: '2025-02-27T10:00:00Z' }));
  await bot.updates(messages(21, 60, { at: '2025-03-09T10:00:00Z', text: '/start ad_spring' }));
  await bot.events([{ id: 'first', user: '1', kind: 'payment' }, { id: 'first', user: '1' }, {}]);
  await bot.updates([paymentUpdate(21, 'XTR', 250), paymentUpdate(21, 'XTR', 50, 'refunded_payment')]);
  await bot.events([{ id: 'order', user: 22, amount: 4.99, currency: 'USD', fromChannel: 'spring', language: 'de' }]);
  await app.api.patch(bot.path, { commands: ['/start'] });
  await app.api.post(`${bot.path}/notes`, { date: '2025-03-09', text: 'Spring ad' });
  await app.api.post(`${bot.path}/costs`, { channel: 'spring', date: '2025-03-09', amount: 12.5, currency: 'EUR' });
  return bot;
}

export async function fillInstance(app: App) {
  const site = await fillSite(app);
  const bot = await fillBot(app);
  app.setTime('2025-03-10T11:00:00Z');
  const owner = await signUp(app, 'owner', OWNER_EMAIL);
  app.setTime(FILLED_AT);
  await signUp(app, 'viewer', 'viewer@example.com', [{ kind: 'site', id: site.id }]);
  const { token } = await owner.post('/tokens', { name: 'Reports', scope: 'read' });
  const share = await app.api.post(`${site.base}/shares`, {});
  await app.api.post('/alerts/destinations', {
    name: 'Paused',
    topics: [],
    target: { kind: 'webhook', url: 'https://hooks.example.com/footfall' },
  });
  await schedulerFor(app.runtime).runDue();
  return { site, bot, owner, token, share };
}

function filtersOf(path: string, fields: string[]) {
  if (fields.includes('by')) return ['source', 'referrer', 'campaign', 'landing'].map((by) => `&event=signup&by=${by}`);
  if (fields.includes('steps')) return ['&steps=channel:spring,command:start,paid,only_start'];
  if (fields.includes('channel')) return ['', '&channel=spring'];
  if (!fields.includes('page')) return [''];
  const bySource = path.includes('/breakdown/') || !fields.includes('source') ? [] : ['&source=Google'];
  return ['', '&page=c9a70b60', ...bySource];
}

/** Every GET route's address for these sites and bots, under several ranges and filters. */
export async function everyAddress(app: App, sites: string[], bots: string[]) {
  const ranges = [
    '',
    'from=2024-12-01&to=2025-03-10',
    'from=2025-03-10&to=2025-03-10',
    // Part of a closed month, which is read from its roll-up's days.
    'from=2025-01-15&to=2025-03-05',
  ];
  const addresses = new Map<string, (typeof ownerRoutes)[number]>();
  for (const route of ownerRoutes.filter(({ method, reply }) => method === 'GET' && !('contentType' in reply))) {
    const ids = route.path.includes('{siteId}') ? sites : route.path.includes('{botId}') ? bots : [''];
    const fields = Object.keys((route.query as { shape?: object } | undefined)?.shape ?? {});
    for (const id of ids) {
      let path = route.path.replace(/\{(siteId|botId)\}/, id);
      if (path.includes('{importId}')) {
        const [latest] = (await app.api.get(`/sites/${id}/imports`)).rows;
        if (!latest) continue;
        path = path.replace('{importId}', latest.id);
      }
      for (const range of fields.includes('from') ? ranges : ['']) {
        for (const filter of filtersOf(route.path, fields)) {
          addresses.set(`${path}?${range}${filter}${fields.includes('address') ? '&address=/' : ''}`, route);
        }
      }
    }
  }
  return addresses;
}

/** The replies at those addresses, and the public counts. */
export async function everyReply(app: App, sites: string[], bots: string[], client = app.api) {
  const replies: Record<string, unknown> = {};
  for (const address of (await everyAddress(app, sites, bots)).keys()) replies[address] = await client.get(address);
  for (const address of sites.map((id) => `/s/${id}/counts?path=/你好`)) {
    replies[address] = await (await app.fetch(address)).json();
  }
  return replies;
}

export function without(replies: Record<string, unknown>, addresses: RegExp) {
  return Object.fromEntries(Object.entries(replies).filter(([address]) => !addresses.test(address)));
}
