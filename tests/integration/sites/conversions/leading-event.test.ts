import { afterAll, beforeAll, expect, test } from 'vitest';
import { dayNumber } from '@/lib/protocol/day';
import { loadConversionsCard } from '@/lib/sites/dashboard/conversions-card';
import { requireSite } from '@/lib/sites/store/records';
import { openApp, type App } from '@/tests/support/app';
import { sendEvent } from '@/tests/support/events';

let app: App;
beforeAll(async () => void (app = await openApp()));
afterAll(() => app.close());

test('the card opens on the commonest sale of a browser, or else on a goal', async () => {
  app.setTime('2025-03-10T12:00:00Z');
  const goalPages = [{ name: 'trial', path: '/thanks' }];
  const site = await app.api.post('/sites', { domain: 'shop.example', timeZone: 'UTC', preset: 'product', goalPages });
  const now = app.runtime.clock();
  const today = dayNumber(now, 'UTC');
  const scope = { db: app.db, site: await requireSite(app.db, site.id), now, range: { from: today, to: today } };
  const leading = async () =>
    (await loadConversionsCard(scope, { view: { path: '/', params: {} } }))?.conversions?.event;

  for (const name of ['copy', 'copy', 'copy', 'trial']) await sendEvent(app, site, name);
  await app.api.post(`/sites/${site.id}/events`, { id: 1, name: 'renewal', amount: 5, currency: 'USD' });
  expect(await leading()).toBe('trial');

  await sendEvent(app, site, 'large', { amount: 900 });
  for (const amount of [1, 2]) await sendEvent(app, site, 'small', { amount });
  expect(await leading()).toBe('small');
});
