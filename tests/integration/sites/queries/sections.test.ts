import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { codeOf } from '@/lib/protocol/codes';
import { WITHIN_SITE } from '@/lib/protocol/match';
import { hashPage } from '@/lib/protocol/page';
import { encodeReading } from '@/lib/protocol/reading';
import { rollUpSite } from '@/lib/sites/rollup/roll-up';
import { DATABASES, openApp, type App } from '@/tests/support/app';
import { browserHeaders } from '@/tests/support/reports';
import { addSite, type TestSite } from '@/tests/support/site-traffic';

const AT = '2025-03-09T10:00Z';
const GOOGLE = codeOf('source', 'Google')!;
const query = (params: Record<string, string>) => new URLSearchParams(params).toString();
const column = ({ rows }: { rows: Record<string, unknown>[] }, name: string) => rows.map((row) => row[name]);

/** Each has twice the views of the one before, so a sum says which pages it holds. */
const ADDRESSES = [
  '/guide',
  '/guide/a',
  '/guide/api/b',
  '/guidebook',
  '/Guide/a',
  '/guide?p=1',
  '/?p=7',
  '/#/docs/a',
  '/文档/安装',
  '/100%/a_b',
  '/a%2520b/c',
];

describe.each(DATABASES)('arrivals and sections on %s', (database) => {
  let app: App;
  let docs: TestSite;
  beforeAll(async () => {
    app = await openApp({ database });
    docs = await addSite(app);
    for (const [index, address] of ADDRESSES.entries()) {
      await docs.count(
        AT,
        { page: address.replace('%25', '%'), source: index === 1 ? WITHIN_SITE : GOOGLE },
        2 ** index,
      );
    }
    await docs.count(AT, { page: '/guide/unnamed' }, 5);
    await app.api.post(`${docs.path}/names`, { addresses: ADDRESSES });
  });
  afterAll(() => app.close());

  test('sections are first segments, and pages without a name are in none', async () => {
    const list = await docs.get('sections');
    expect(column(list, 'name')).toEqual([
      '/a%20b',
      '/100%',
      '/文档',
      '/#/docs',
      '/',
      '/guide',
      '/Guide',
      '/guidebook',
    ]);
    expect(list.rows[5]).toEqual({ name: '/guide', views: 39, arrivals: 37, pages: 4, reading: null });
    expect(list).toMatchObject({ totalViews: 2_052, unnamedPages: 1, unnamedPagesViews: 5 });
    const csv = (await docs.get('sections?format=csv')).trim().split('\r\n');
    expect(csv[0]).toMatch(/^name,views,arrivals,pages,reading.measuredViews,reading.secondsPerView,/);
    expect(csv.at(-1)).toMatch(/^\(unnamed pages\),5,/);
  });

  test.each([
    ['/guide', 39],
    ['/guide/', 39],
    ['/guide/*', 39],
    ['guide', 39],
    ['https://www.example.com/guide/index.html?p=3', 39],
    ['/guide/api', 4],
    ['/guide/a', 2],
    ['/gui', 0],
    ['/', 64],
    ['/#/docs', 128],
    ['/#!/docs/*', 128],
    ['/文档', 256],
    ['/%E6%96%87%E6%A1%A3/', 256],
    ['/100%', 512],
    ['/100%/a_b', 512],
    ['/g%', 0],
    ['/g_ide', 0],
    ["/' OR 1=1 --", 0],
    ['/a%20b', 1_024],
  ])('section=%s has %i views', async (section, views) => {
    expect(await docs.get(`stats?${query({ section })}`)).toMatchObject({ views });
  });

  test('a section filters what a page does, and claims no more visitors than it surely had', async () => {
    expect(column(await docs.get('pages?section=/guide'), 'visitorDays')).toEqual([32, 4, 2, 1]);
    expect((await docs.get('breakdown/source?section=/guide')).rows).toMatchObject([{ views: 37 }, { views: 2 }]);
    expect((await docs.get('headline?section=/guide')).current).toMatchObject({
      views: 39,
      visitors: 32,
      basis: 'none',
    });
    expect((await docs.get('trend?section=/guide')).points.at(-2)).toMatchObject({ views: 39 });
  });

  test.each(['section=/a%00', 'section=/guide&page=2a0c975e', 'sort=title', 'order=up'])(
    '%s is refused',
    async (bad) => {
      expect((await app.api.send('GET', `${docs.path}/pages?${bad}`)).status).toBe(400);
    },
  );

  test('typing /guide/* finds a section, at any depth', async () => {
    expect(column(await docs.get('pages?search=/guide/*'), 'path')).toEqual([
      '/guide?p=1',
      '/guide/api/b',
      '/guide/a',
      '/guide',
    ]);
    expect((await docs.get('sections?search=/guide/api/*')).rows).toMatchObject([{ name: '/guide/api', views: 4 }]);
    expect(column(await docs.get('sections?search=BOOK'), 'name')).toEqual(['/guidebook']);
  });

  test('landing pages are those with arrivals, also of one source', async () => {
    const landing = await docs.get('pages?section=/guide&sort=arrivals&order=asc&skipEmpty=true&limit=2');
    expect(landing).toMatchObject({ rows: [{ arrivals: 1 }, { arrivals: 4 }], totalRows: 3, nextOffset: 2 });
    expect((await docs.get('pages?source=Direct')).rows).toMatchObject([{ views: 5, arrivals: 5 }]);
    expect((await docs.get('pages?sourceGroup=internal')).rows).toMatchObject([{ views: 2, arrivals: 0 }]);
    expect((await docs.get('pages?device=Other&limit=1')).rows).toMatchObject([{ arrivals: null }]);
  });

  test('a section of hundreds of pages is counted like a small one', async () => {
    const site = await addSite(app);
    const addresses = Array.from({ length: 300 }, (_, index) => `/posts/${index}`);
    await app.api.post(`${site.path}/names`, { addresses });
    for (const page of ['/posts/7', '/posts/299', '/about']) await site.count(AT, { page });
    expect(await site.get('stats?section=/posts')).toMatchObject({ views: 2 });
    expect(column(await site.get('pages?section=/posts'), 'arrivals')).toEqual([1, 1]);
  });

  test('arrivals outlast the roll-up, and imported days have none', async () => {
    const site = await addSite(app);
    await site.count('2025-01-10T10:00Z', { page: '/a' }, 3);
    await site.count('2025-01-20T10:00Z', { page: '/a', source: GOOGLE }, 2);
    await site.count('2025-01-20T10:00Z', { page: '/a', source: WITHIN_SITE });
    await site.importFile('date,path,views\n2024-12-31,/a,10\n');
    await rollUpSite(app.db, site, Date.parse(AT));
    expect(await site.get('pages?from=2024-12-01')).toMatchObject({
      rows: [{ views: 16, arrivals: 5 }],
      importedViews: 10,
    });
    expect((await site.get('sections?from=2025-01-15')).rows).toMatchObject([{ views: 3, arrivals: 2 }]);
    expect((await site.get('pages?from=2024-12-01&to=2024-12-31')).rows).toMatchObject([{ views: 10, arrivals: null }]);
  });

  test('reading is in every row and in stats, and a page with few readers does not top the list', async () => {
    const site = await addSite(app, { measureReading: true });
    const pages = { '/x/long': [10, 60], '/x/short': [10, 20], '/y/one': [1, 900], '/z/none': [0, 0] };
    await app.api.post(`${site.path}/names`, { addresses: Object.keys(pages) });
    for (const [page, [readers = 0, seconds = 0]] of Object.entries(pages)) {
      await site.count('2025-03-10T10:00Z', { page }, 12);
      const body = encodeReading({
        pageHash: hashPage(page),
        isFirst: true,
        isNowRead: seconds > 30,
        seconds,
        depth: 80,
      });
      for (let sent = 0; sent < readers; sent++) {
        await app.fetch(`/s/${site.id}/reading`, { method: 'POST', headers: browserHeaders(site), body });
      }
    }
    const sorted = async (rest: string) => column(await site.get(`pages?sort=secondsPerView&${rest}`), 'path');
    expect(await sorted('')).toEqual(['/x/long', '/x/short', '/y/one', '/z/none']);
    expect(await sorted('order=asc&skipEmpty=true')).toEqual(['/x/short', '/x/long', '/y/one']);

    const reading = { measuredViews: 20, secondsPerView: 40, scrollDepth: 0.8, readShare: 0.5 };
    expect((await site.get('sections?sort=readShare')).rows).toMatchObject([
      { reading },
      { name: '/y' },
      { reading: null },
    ]);
    expect(await site.get('stats?section=/x')).toMatchObject({ reading });
    expect(await site.get('stats?source=Direct')).toMatchObject({ reading: null });
    await app.api.post(`${site.path}/merges`, { from: '/x/short', into: '/x/long' });
    expect((await site.get('pages?limit=1')).rows).toMatchObject([{ path: '/x/long', reading }]);
    expect(await site.get('pages?limit=1&format=csv')).toContain(',20,40,0.8,0.5');
  });
});
