import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { DATABASES, openApp, type App } from '@/tests/support/app';
import { addSite } from '@/tests/support/site-traffic';

describe.each(DATABASES)('imported days in queries on %s', (database) => {
  let app: App;
  beforeAll(async () => void (app = await openApp({ database })));
  afterAll(() => app.close());

  test('add to views and visitor-days, and to visitors only through the floor', async () => {
    const site = await addSite(app);
    await site.count('2025-03-05T10:00Z', {}, 4);
    await site.importFile('date,views,visitors\n2025-03-01,50,20\n2025-03-02,60,30\n');
    const { current } = await site.get('headline?from=2025-03-01&to=2025-03-05');
    expect(current).toMatchObject({ views: 114, visitorDays: 54, visitors: 30, newVisitors: 4, basis: 'visitorDays' });
    expect(current).toMatchObject({ importedDays: 2, returningVisitors: 0, pagesPerVisitor: 1 });
    expect((await site.get('trend?from=2025-03-02&to=2025-03-03')).points).toMatchObject([
      { views: 60, visitors: 30, imported: true },
      { views: 0, imported: false },
    ]);
    expect(await site.get('trend?from=2025-03-02&to=2025-03-02')).toMatchObject({ interval: 'day', widened: true });
    expect(await site.get('trust')).toMatchObject({ views: 4, importedDays: 2 });
  });

  test('count in comparisons: 550 own and 3,550 imported views against 2,900 is 29% less', async () => {
    const site = await addSite(app);
    await site.count('2025-01-30T10:00Z', {}, 550);
    await site.count('2025-02-10T10:00Z', {}, 2_900);
    await site.importFile('date,views\n2025-01-15,3550\n');
    const { current, previous } = await site.get('headline?from=2025-02-01&to=2025-02-28');
    expect(Math.round((current.views / previous.views - 1) * 100)).toBe(-29);
  });

  test('are in the page list once, however often imported, and add to what is counted later that day', async () => {
    const site = await addSite(app);
    for (const views of [9, 7]) await site.importFile(`date,path,views,visitors\n2025-03-10,/a,${views},5\n`);
    await site.count('2025-03-10T11:00Z', { page: '/a' });
    expect(await site.get('pages')).toMatchObject({ rows: [{ path: '/a', views: 8, visitorDays: 6 }], totalViews: 8 });
    expect((await site.get('stats?page=70d2182d')).days.at(-1)).toEqual({
      date: '2025-03-10',
      views: 8,
      visitors: 6,
      imported: true,
    });
    expect(await site.get('pages/lookup?address=/a')).toMatchObject({ views: 8, allTimeViews: 8 });
  });
});
