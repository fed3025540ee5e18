import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { DATABASES, openApp, type App } from '@/tests/support/app';
import { arrive, sendLines } from '@/tests/support/events';

const DAY = 'from=2025-03-10&to=2025-03-10';

describe.each(DATABASES)('the list of campaigns on %s', (database) => {
  let app: App;
  beforeAll(async () => {
    app = await openApp({ database });
    app.setTime('2025-03-10T12:00:00Z');
  });
  afterAll(() => app.close());

  const addSite = (settings: object) => app.api.post('/sites', { domain: 'localhost', timeZone: 'UTC', ...settings });
  const list = (site, route = '', more = '') =>
    app.api.get(`/sites/${site.id}/breakdown/campaign${route}?${DAY}${more}`);

  test('without the label, it has the campaigns that arrivals name', async () => {
    const site = await addSite({ preset: 'blog', fetchTitles: false });
    for (const campaign of ['spring', 'spring', 'newsletter']) await arrive(app, site, { source: 'Direct', campaign });
    await arrive(app, site, { source: 'Google', referrer: 'google.com' });
    expect(await list(site)).toMatchObject({
      rows: [
        { name: 'spring', count: 2 },
        { name: 'newsletter', count: 1 },
      ],
      total: 3,
      measured: { isOn: true },
    });
    expect((await list(site, '/trend', '&name=spring')).days).toMatchObject([{ count: 2 }]);
  });

  test('with the label, an arrival counts once, with its source and medium', async () => {
    const site = await addSite({ preset: 'product' });
    await arrive(app, site, { source: 'Direct', campaign: 'spring' });
    await sendLines(app, site, ['campaign', 'spring', 'letter', 'email']);
    expect((await list(site)).rows).toMatchObject([{ name: 'spring', source: 'letter', medium: 'email', count: 1 }]);
  });

  test('with neither, it is off', async () => {
    expect(await list(await addSite({}))).toMatchObject({ rows: [], measured: { isOn: false } });
  });
});
