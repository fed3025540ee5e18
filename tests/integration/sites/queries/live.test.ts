import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { currentTables } from '@/lib/db/tables';
import { codeOf } from '@/lib/protocol/codes';
import { formatHash, hashPage } from '@/lib/protocol/page';
import { schedulerFor } from '@/lib/server/jobs';
import { DATABASES, openApp, type App } from '@/tests/support/app';
import { download } from '@/tests/support/imports';
import { sendReport } from '@/tests/support/reports';
import { addSite } from '@/tests/support/site-traffic';

const hashOf = (page: string) => formatHash(hashPage(page));

test('no table by the minute has a page and anything else', () => {
  const byMinute = currentTables().filter(({ primaryKey }) => primaryKey.includes('minute'));
  expect(Object.fromEntries(byMinute.map(({ name, columns }) => [name, columns.map((each) => each.name)]))).toEqual({
    SiteMinute: ['siteKey', 'minute', 'views'],
    PageMinute: ['siteKey', 'minute', 'hash', 'views'],
    SourceMinute: ['siteKey', 'minute', 'code', 'views'],
  });
});

describe.each(DATABASES)('the live view on %s', (database) => {
  let app: App;
  beforeAll(async () => void (app = await openApp({ database, env: { FOOTFALL_NEW_PAGES_PER_DAY: '3' } })));
  afterAll(() => app.close());

  /** The clock ends at 12:00:10, when 11:31 is the first of the 30 minutes. */
  async function busySite() {
    const site = await addSite(app);
    for (const [time, page, source] of [
      ['11:00', '/old', 'Bing'],
      ['11:30', '/old', 'Bing'],
      ['11:31', '/a', 'Google'],
      ['11:52', '/b', 'Within the site'],
      ['11:56', '/a', 'Google'],
      ['12:00', '/a', 'Direct'],
      ['12:00', '/beyond-the-cap', 'Google'],
    ] as const) {
      app.setTime(`2025-03-10T${time}:10Z`);
      await sendReport(app, site, { page, source: codeOf('source', source)! });
    }
    await app.api.post(`${site.path}/names`, { addresses: ['/a'] });
    return site;
  }

  test('has five minutes as a number, and 30 with their pages and sources', async () => {
    const site = await busySite();
    const live = await site.get('live');
    expect(live).toMatchObject({ minutes: 5, views: 3, previousViews: 1, recentMinutes: 30, recentViews: 5 });
    expect(live.byMinute).toHaveLength(30);
    expect(live.byMinute.filter(({ views }) => views)).toEqual([
      { startsAt: '2025-03-10T11:31:00.000Z', views: 1 },
      { startsAt: '2025-03-10T11:52:00.000Z', views: 1 },
      { startsAt: '2025-03-10T11:56:00.000Z', views: 1 },
      { startsAt: '2025-03-10T12:00:00.000Z', views: 2 },
    ]);
    expect(live.pages).toMatchObject([
      { path: '/a', url: 'https://example.com/a', views: 3 },
      { hash: hashOf('/b'), path: null, views: 1 },
    ]);
    expect(live.sources).toEqual([
      { name: 'Google', views: 3, group: 'search' },
      { name: 'Direct', views: 1, group: 'direct' },
      { name: 'Within the site', views: 1, group: 'internal' },
    ]);
    const lines = String(await download(app, `${site.path}/live?format=csv`)).split('\r\n');
    expect(lines).toEqual(
      expect.arrayContaining(['minute,2025-03-10T12:00:00.000Z,2', 'page,/a,3', 'source,Google,3']),
    );
  });

  test('lists two merged addresses as one page', async () => {
    const site = await busySite();
    await app.api.post(`${site.path}/merges`, { from: '/b', into: '/a' });
    expect((await site.get('live')).pages).toMatchObject([{ path: '/a', views: 4 }]);
  });

  test('leaves out a deleted page', async () => {
    const site = await busySite();
    await app.api.delete(`${site.path}/pages/${hashOf('/a')}`, { confirm: '/a' });
    expect((await site.get('live')).pages).toMatchObject([{ hash: hashOf('/b') }]);
  });

  test('loses nothing that it shows to pruning, and its rows are gone within the hour', async () => {
    const site = await busySite();
    const before = await site.get('live');
    await schedulerFor(app.runtime).runDue();
    expect(await site.get('live')).toEqual(before);

    app.setTime('2025-03-10T12:45:00Z');
    await schedulerFor(app.runtime).runDue();
    for (const table of ['SiteMinute', 'PageMinute', 'SourceMinute']) {
      expect(await app.db.query(`SELECT * FROM "${table}"`), table).toEqual([]);
    }
  });
});
