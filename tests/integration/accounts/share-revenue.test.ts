import { afterAll, beforeAll, expect, test } from 'vitest';
import { tableOf } from '@/lib/api/csv-export';
import { ownerRoutes } from '@/lib/api/routes';
import { CONVERSION_LISTS } from '@/lib/sites/model/conversions';
import { openApp, type App } from '@/tests/support/app';
import { arrive, sendEvent } from '@/tests/support/events';

const MONEY = /7391\.25|739125|CHF|revenue/i;

let app: App;
let path: string;
beforeAll(async () => {
  app = await openApp();
  const site = await app.api.post('/sites', { domain: 'shop.example', preset: 'product' });
  const after = { source: 'Google', referrer: 'google.com', campaign: 'spring' };
  await arrive(app, site, after);
  await sendEvent(app, site, 'buy', { after, amount: 7391.25, currency: 'CHF' });
  path = `/sites/${site.id}`;
});
afterAll(() => app.close());

/** The routes, of all that a share link opens, whose JSON or CSV tells of money. */
async function routesWithMoney(settings: object): Promise<string[]> {
  const share = (await app.api.post(`${path}/shares`, settings)).url.split('/').at(-1);
  const found = new Set<string>();
  for (const route of ownerRoutes.filter((each) => each.access === 'read' && each.path.startsWith('/sites/'))) {
    const tail = route.path.replace('/sites/{siteId}', '');
    for (const format of tableOf(route) ? ['json', 'csv'] : ['json']) {
      for (const by of tail === '/conversions' ? CONVERSION_LISTS : ['source']) {
        const response = await app.fetch(`/api/v1${path}${tail}?event=buy&by=${by}&format=${format}&share=${share}`);
        if (MONEY.test(await response.text())) found.add(`${tail} ${format}`);
      }
    }
  }
  return [...found].sort();
}

test('a share link shows money only if it was made to', async () => {
  expect(await routesWithMoney({})).toEqual([]);
  expect(await routesWithMoney({ showRevenue: false })).toEqual([]);
  expect(await routesWithMoney({ showRevenue: true })).toEqual(
    ['/breakdown/event', '/breakdown/event/trend', '/conversions'].flatMap((tail) => [`${tail} csv`, `${tail} json`]),
  );
  expect((await app.api.get(`${path}/shares`)).rows.filter((link) => link.showRevenue)).toHaveLength(1);
});

test('a link without money still shows the conversions', async () => {
  const share = (await app.api.post(`${path}/shares`)).url.split('/').at(-1);
  const { rows } = await (await app.fetch(`/api/v1${path}/conversions?event=buy&share=${share}`)).json();
  expect(rows).toMatchObject([{ name: 'Google', arrivals: 1, events: 1, conversions: 1 }]);
});
