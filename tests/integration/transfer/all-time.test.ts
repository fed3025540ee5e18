import { parse } from 'csv-parse/sync';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { counterValue, withTypedCounts } from '@/lib/sites/model/baseline';
import { DATABASES, openApp, type App } from '@/tests/support/app';
import { download, fixture, importingSite } from '@/tests/support/imports';
import { sendReport } from '@/tests/support/reports';

describe.each(DATABASES)('all-time counters, on %s', (database) => {
  let app: App;
  let site;
  beforeAll(async () => {
    app = await openApp({ database, env: { FOOTFALL_NEW_PAGES_PER_DAY: '1' } });
    app.setTime('2025-03-10T12:00:00Z');
  });
  afterAll(() => app.close());
  beforeEach(async () => void (site = await importingSite(app)));

  const csv = (query = '') => download(app, `${site.base}/all-time/pages?format=csv&${query}`);
  const viewsIn = (file: Buffer) =>
    parse(file, { bom: true, columns: true }).map((row) => [row.path, Number(row.views)]);

  it('exports a site that has only page totals, as a file that imports again', async () => {
    await site.import(fixture('page-totals.csv'));
    const file = await csv();
    expect(viewsIn(file)[0]).toEqual(['/', 15_200]);
    const copy = await importingSite(app);
    await copy.import(file);
    expect(await copy.counts()).toMatchObject({ sitePv: 16_521, pagePv: 15_200 });
  });

  it('lists what each page’s counter shows, and ends with the views beyond the cap', async () => {
    await site.import('path,views\n/,900\n/a,70\n');
    await site.import('date,path,views\n2025-03-01,/a,5\n');
    await app.api.put(`${site.base}/starting-counts/pages`, { address: '/', views: 20 });
    for (const page of ['/a', '/first', '/beyond']) await sendReport(app, site, { page });
    expect(viewsIn(await csv())).toEqual([
      ['/a', 76],
      ['/', 20],
      ['', 1],
      ['(other pages)', 1],
    ]);
    expect(viewsIn(await csv('limit=1'))).toEqual([['/a', 76]]);
    expect((await app.api.get(`${site.base}/all-time/pages?offset=1&limit=1`)).rows).toMatchObject([
      { viewParts: { own: 0, importedDays: 0, importedTotals: 900, typed: 20, replacedTotals: 900 } },
    ]);
  });

  it.each([
    ['', '', 'sitePv', 'siteUv'],
    ['address=example.com/a/', '/pages', 'pagePv', 'pageUv'],
    ['page=70d2182d', '/pages', 'pagePv', 'pageUv'],
  ])('gives the parts from which a form foretells the counters (%s)', async (query, route, views, visitors) => {
    await site.import('path,views,visitors\n/a,900,80\n');
    await site.import('date,path,views,visitors\n2025-03-01,/a,5,2\n');
    await sendReport(app, site, { page: '/a' });
    for (const typed of [
      { views: 100, visitors: 0 },
      { views: 2000, visitors: 7 },
      { views: 0, visitors: 0 },
    ]) {
      const foretold = withTypedCounts(await app.api.get(`${site.base}/all-time?${query}`), typed);
      await app.api.put(`${site.base}/starting-counts${route}`, { ...typed, ...(route && { address: '/a' }) });
      expect(await site.counts('/a')).toMatchObject({
        [views]: counterValue(foretold.views),
        [visitors]: counterValue(foretold.visitors),
      });
    }
  });

  it('changes only the count that is sent, and none that was changed elsewhere', async () => {
    const path = `${site.base}/starting-counts`;
    await app.api.patch(path, { views: 100, expected: { views: 0 } });
    expect(await app.api.patch(path, { visitors: 4, expected: { visitors: 0 } })).toMatchObject({
      views: 100,
      visitors: 4,
    });
    await app.api.put(`${path}/pages`, { address: '/', views: 9 });
    const late = [
      await app.api.send('PATCH', path, { views: 5, expected: { views: 0 } }),
      await app.api.send('PUT', `${path}/pages`, { address: '/', views: 5, expected: { views: 0 } }),
    ];
    expect(late.map(({ body }) => body.error.code)).toEqual(['changed_elsewhere', 'changed_elsewhere']);
    expect(await site.counts()).toMatchObject({ sitePv: 100, pagePv: 9 });
  });
});
