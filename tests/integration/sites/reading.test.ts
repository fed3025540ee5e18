import { describe, expect, onTestFinished, test } from 'vitest';
import { readView } from '@/lib/common/view';
import { parseDay } from '@/lib/common/calendar';
import { formatHash, hashPage } from '@/lib/protocol/page';
import { loadReadingCard } from '@/lib/sites/dashboard/reading-card';
import { MAX_EARLY_PAGES } from '@/lib/sites/intake/page-limit';
import { namePages } from '@/lib/sites/names/page-names';
import { rollUpSite } from '@/lib/sites/rollup/roll-up';
import { requireSite } from '@/lib/sites/store/records';
import { DATABASES, openApp } from '@/tests/support/app';
import { download, upload } from '@/tests/support/imports';
import { sendReading, type ReadingFields } from '@/tests/support/reading';
import { browserHeaders, sendReport } from '@/tests/support/reports';

const hashOf = (page: string) => formatHash(hashPage(page));
const figures = (measuredViews: number, secondsPerView: number, scrollDepth: number, readShare: number) => ({
  measuredViews,
  secondsPerView,
  scrollDepth,
  readShare,
});
const READ = { seconds: 60, depth: 100, isNowRead: true };
const SKIMMED = { seconds: 10, depth: 20 };
const TABLES = ['SiteReadingDay', 'PageReadingDay', 'PageReadingMonth'];

async function openBlog(database: string, settings: object = { measureReading: true }) {
  const app = await openApp({ database, now: '2025-03-10T12:00:00Z' });
  onTestFinished(() => app.close());
  const { id } = await app.api.post('/sites', { domain: 'blog.example', timeZone: 'UTC', ...settings });
  const site = await requireSite(app.db, id);
  await namePages(app.db, site.key, ['/', '/guide/a', '/guide/b', '/guidebook']);
  return {
    app,
    site,
    get: (route: string, query = '', [from, to] = ['2025-03-01', '2025-04-30']) =>
      app.api.get(`/sites/${id}/${route}?from=${from}&to=${to}${query}`),
    /** A view, and the first message if it sends one. */
    async view(page: string, told?: ReadingFields) {
      await sendReport(app, site, { page });
      if (told) expect((await sendReading(app, site, { page, ...told })).body).toEqual({ counted: true });
    },
    countRows: () => Promise.all(TABLES.map(async (table) => (await app.db.query(`SELECT 1 FROM "${table}"`)).length)),
  };
}

describe.each(DATABASES)('reading, on %s', (database) => {
  test('is given for the site, a section and a page, also once rolled up, archived or partly deleted', async () => {
    const { app, site, get, view, countRows } = await openBlog(database);
    await view('/guide/a', READ);
    await view('/guide/a', SKIMMED);
    await view('/');
    app.setTime('2025-04-02T12:00:00Z');
    await view('/guide/b', SKIMMED);
    await sendReading(app, site, { page: '/guide/b', isFirst: false, seconds: 10, depth: 70, isNowRead: true });
    await view('/guidebook', SKIMMED);

    async function expectFigures(id = site.id) {
      const read = (route: string, query = '') =>
        app.api.get(`/sites/${id}/${route}?from=2025-03-01&to=2025-04-30${query}`);
      const byName = async (route: string) =>
        Object.fromEntries(
          (await read(route)).rows.map((row: Record<string, unknown>) => [row.path ?? row.name, row.reading]),
        );
      const guide = figures(3, 30, 0.7, 2 / 3);
      expect((await read('stats')).reading).toEqual(figures(4, 25, 0.575, 0.5));
      expect((await read('stats', '&section=/guide')).reading).toEqual(guide);
      expect((await read('stats', '&source=Direct')).reading).toBeNull();
      expect(await read('reading')).toMatchObject({ measuredShare: 0.8, previous: { reading: null } });
      expect(await read('reading', `&page=${hashOf('/')}`)).toMatchObject({ reading: null, measuredShare: 0 });
      expect(await byName('pages')).toEqual({
        '/': null,
        '/guide/a': figures(2, 35, 0.6, 0.5),
        '/guide/b': figures(1, 20, 0.9, 1),
        '/guidebook': figures(1, 10, 0.2, 0),
      });
      expect(await byName('sections')).toEqual({ '/': null, '/guide': guide, '/guidebook': figures(1, 10, 0.2, 0) });
    }

    await expectFigures();
    await rollUpSite(app.db, site, Date.parse('2025-04-02T12:00:00Z'));
    expect(await countRows()).toEqual([2, 3, 1]);
    await expectFigures();
    await upload(app, '/archives?id=copy', await download(app, `/sites/${site.id}/archive`));
    await expectFigures('copy');
    await app.api.delete('/sites/copy', { confirm: site.domain });
    expect(await countRows()).toEqual([2, 3, 1]);

    await app.api.delete(`/sites/${site.id}/pages/${hashOf('/guide/a')}`, { confirm: '/guide/a' });
    expect(await countRows()).toEqual([2, 2, 0]);
    expect((await get('stats', '&section=/guide')).reading).toEqual(figures(1, 20, 0.9, 1));
    expect((await get('stats')).reading.measuredViews).toBe(4);
  });

  test('keeps shares within 1 when a view goes on past midnight', async () => {
    const { app, site, get, view } = await openBlog(database);
    await view('/', SKIMMED);
    app.setTime('2025-03-11T00:05:00Z');
    await sendReading(app, site, { isFirst: false, seconds: 50, depth: 80, isNowRead: true });
    const nextDay: [string, string] = ['2025-03-11', '2025-03-11'];
    expect((await get('stats', '', nextDay)).reading).toBeNull();
    // That day has no view, and still counts.
    expect((await get('pages')).rows[0].reading).toEqual(figures(1, 60, 1, 1));

    await view('/', READ);
    await sendReading(app, site, { isFirst: false, seconds: 1_800 });
    expect((await get('stats', '', nextDay)).reading).toEqual(figures(1, 1_800, 1, 1));
    await sendReading(app, site, SKIMMED);
    expect((await get('reading', '', nextDay)).measuredShare).toBe(1);
  });

  test('counts a message that comes before its report, and bounds the rows of made-up pages', async () => {
    const { app, site, get, view, countRows } = await openBlog(database);
    await sendReading(app, site, { page: '/new', ...READ });
    await view('/new');
    expect((await get('pages')).rows).toMatchObject([{ reading: figures(1, 60, 1, 1) }]);

    const madeUp = Array.from({ length: MAX_EARLY_PAGES + 20 }, (_, pageHash) => sendReading(app, site, { pageHash }));
    expect((await Promise.all(madeUp)).map(({ status }) => status)).toEqual(madeUp.map(() => 200));
    expect(await countRows()).toEqual([1, MAX_EARLY_PAGES + 2, 0]);
    expect((await get('pages')).rows).toHaveLength(1);
  });
});

test('a message passes the checks of a report, and is refused while reading is off', async () => {
  const { app, site, countRows } = await openBlog('sqlite');
  const off = await app.api.post('/sites', { domain: 'other.example' });
  const post = async (body: Uint8Array<ArrayBuffer>) => {
    const response = await app.fetch(`/s/${site.id}/reading`, { method: 'POST', headers: browserHeaders(site), body });
    return { status: response.status, body: await response.json() };
  };
  const replies = [
    await sendReading(app, off),
    await sendReading(app, site, {}, { origin: 'https://other.example' }),
    await sendReading(app, site, {}, { 'user-agent': 'Googlebot/2.1' }),
    await sendReading(app, site, { seconds: 1_801 }),
    await post(new Uint8Array(33)),
  ];
  expect(replies.map(({ status, body }) => [status, body.counted, body.error.code])).toEqual([
    [403, false, 'turned_off'],
    [403, false, 'foreign_origin'],
    [202, false, 'crawler'],
    [400, false, 'malformed'],
    [400, false, 'malformed'],
  ]);
  expect(await countRows()).toEqual([0, 0, 0]);
});

test('the trend tells a day on which reading was off from one without views, also as CSV', async () => {
  const { app, site, get, view } = await openBlog('sqlite', {});
  await view('/');
  app.setTime('2025-03-11T12:00:00Z');
  await app.api.patch(`/sites/${site.id}`, { measureReading: true });
  app.setTime('2025-03-12T12:00:00Z');
  await view('/', READ);
  await view('/');

  const days: [string, string] = ['2025-03-10', '2025-03-12'];
  expect(await get('reading', '', days)).toMatchObject({ measuredShare: 0.5, coverage: { state: 'part' } });
  expect((await get('reading', '&format=csv', days)).trim().split('\r\n')).toEqual([
    'from,to,measured,unfinished,reading.measuredViews,reading.secondsPerView,reading.scrollDepth,reading.readShare',
    '2025-03-10,2025-03-10,off,false,,,,',
    '2025-03-11,2025-03-11,on,false,,,,',
    '2025-03-12,2025-03-12,on,true,1,60,1,1',
  ]);
});

test('the card’s lists put a page with few measured views last, in both directions', async () => {
  const { app, site, view } = await openBlog('sqlite');
  for (let count = 0; count < 10; count++) await Promise.all([view('/guide/a', READ), view('/guide/b', SKIMMED)]);
  await view('/guidebook', { seconds: 900 });
  await view('/');
  const day = parseDay('2025-03-10')!;
  const scope = { db: app.db, site, range: { from: day, to: day }, now: Date.parse('2025-03-10T12:00:00Z') };
  async function listed(params: Record<string, string>) {
    const { open } = (await loadReadingCard(scope, { view: readView('/', { reading: 'pages', ...params }) }))!;
    return open?.tab === 'pages' && open.list.rows.map(({ path }) => path);
  }

  const longestFirst = ['/guide/a', '/guide/b', '/guidebook'];
  expect(await listed({ readingBy: 'secondsPerView' })).toEqual(longestFirst);
  expect(await listed({ readingBy: 'secondsPerView', readingOffset: '50' })).toEqual(longestFirst);
  expect(await listed({ readingBy: 'readShare', readingOrder: 'asc' })).toEqual(['/guide/b', '/guide/a', '/guidebook']);
});
