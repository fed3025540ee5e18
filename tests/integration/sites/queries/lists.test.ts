import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { insertRow } from '@/lib/db/write-rows';
import { codeOf } from '@/lib/protocol/codes';
import { encodeTiming, STILL_LOADING } from '@/lib/protocol/timing';
import { OTHER_PAGES } from '@/lib/sites/model/counters';
import { DATABASES, openApp, type App } from '@/tests/support/app';
import { sendReport } from '@/tests/support/reports';
import { addSite, type TestSite } from '@/tests/support/site-traffic';

const AT = '2025-03-09T10:00Z';
const source = (name: string) => codeOf('source', name)!;
const paths = ({ rows }: { rows: { path: string }[] }) => rows.map((row) => row.path);

describe.each(DATABASES)('lists and figures on %s', (database) => {
  let app: App;
  let blog: TestSite;
  beforeAll(async () => {
    app = await openApp({ database });
    blog = await addSite(app);
    await blog.count(AT, { page: '/a', source: source('Google'), os: codeOf('os', 'iOS')! }, 5);
    await blog.count(AT, { page: '/a', status: 4, source: source('Gemini') });
    await blog.count(AT, { page: '/你好', source: source('ChatGPT'), browser: codeOf('browser', 'WeChat')! }, 4);
    await blog.count(AT, { page: '/100%', source: source('Google') }, 3);
    await blog.count(AT, { page: '/secret' }, 2);
    await blog.count(AT, { pageHash: OTHER_PAGES }, 7);
    await app.api.post(`${blog.path}/names`, { addresses: ['/a/', '/%E4%BD%A0%E5%A5%BD', '/100%'] });
  });
  afterAll(() => app.close());

  test('pages come most viewed first, with the true total beside them', async () => {
    const list = await blog.get('pages');
    expect(list.rows[0]).toEqual({
      hash: '70d2182d',
      path: '/a',
      collidingPath: null,
      views: 6,
      visitorDays: 5,
      title: null,
      url: 'https://example.com/a',
      mergedAddresses: 0,
      arrivals: 6,
      reading: null,
    });
    expect(paths(list)).toEqual(['/a', '/你好', '/100%', null]);
    expect(list).toMatchObject({ totalRows: 4, nextOffset: null, totalViews: 22, unnamedPages: 1, otherPagesViews: 7 });
  });

  test('paging keeps the totals, also past the end', async () => {
    expect(await blog.get('pages?limit=2&offset=1')).toMatchObject({
      rows: [{ views: 4 }, { views: 3 }],
      nextOffset: 3,
    });
    expect(await blog.get('pages?offset=9')).toMatchObject({ rows: [], totalRows: 4, totalViews: 22 });
  });

  test.each([
    ['%', ['/100%']],
    ['_', []],
    ["' OR 1=1 --", []],
    ['A', ['/a']],
    ['好', ['/你好']],
    ['%E5%A5%BD', ['/你好']],
    ['https://example.com/secret/?utm_source=x', [null]],
    ['70D2182D', ['/a']],
  ])('searching for %s', async (search, expected) => {
    expect(paths(await blog.get(`pages?${new URLSearchParams({ search })}`))).toEqual(expected);
  });

  test('any address can be looked up, and doing so does not name it', async () => {
    const found = await blog.get('pages/lookup?address=www.example.com/secret/index.html');
    expect(found).toMatchObject({ page: '/secret', path: null, views: 2, allTimeViews: 2 });
    expect(paths(await blog.get('pages?unnamed=true'))).toEqual([null]);
  });

  test('sources are named and grouped', async () => {
    const { rows, groups, totalViews } = await blog.get('breakdown/source');
    expect(rows.slice(0, 2)).toMatchObject([
      { name: 'Direct', views: 9, group: 'direct' },
      { name: 'Google', views: 8, group: 'search' },
    ]);
    expect(groups).toContainEqual({ group: 'ai', views: 5 });
    expect(totalViews).toBe(22);
    expect((await blog.get('breakdown/browser')).rows[1]).toMatchObject({ name: 'WeChat', views: 4 });
  });

  test('a page has its own trend and dimensions, and a dimension its trend and pages', async () => {
    expect((await blog.get('breakdown/os?page=70d2182d')).rows).toMatchObject([
      { name: 'iOS', views: 5 },
      { name: 'Other', views: 1 },
    ]);
    expect((await blog.get('headline?page=70d2182d')).current).toMatchObject({
      views: 6,
      visitorDays: 5,
      basis: 'visitorDays',
    });
    expect(await blog.get('pages?source=Google')).toMatchObject({
      rows: [
        { path: '/a', views: 5, visitorDays: null },
        { path: '/100%', views: 3 },
      ],
      totalViews: 8,
    });
    expect((await blog.get('trend?sourceGroup=ai')).points.at(-2).views).toBe(5);
    expect((await app.api.send('GET', `${blog.path}/breakdown/os?source=Google`)).status).toBe(400);
  });

  test('unfinished loads rank as the slowest, and unmeasured ones not at all', async () => {
    const site = await addSite(app);
    await site.count(AT, { timeToFirstByte: encodeTiming(127), loadTime: encodeTiming(511) }, 5);
    await site.count(AT, { timeToFirstByte: encodeTiming(127), loadTime: encodeTiming(2_047) }, 3);
    await site.count(AT, { timeToFirstByte: encodeTiming(1_023), loadTime: STILL_LOADING }, 2);
    await site.count(AT, {}, 50);
    const { loadTime, timeToFirstByte, points } = await site.get('timings');
    expect(loadTime).toMatchObject({ samples: 10, p50: 511, p75: 2_047, p95: 'unfinished', unfinished: 2 });
    expect(loadTime.histogram.filter(({ count }: { count: number }) => count)).toEqual([
      { fromMs: 500, toMs: 750, count: 5 },
      { fromMs: 2_000, toMs: 3_000, count: 3 },
    ]);
    expect(await site.get('timings?format=csv')).toContain('10,511,2047,unfinished');
    expect(timeToFirstByte).toMatchObject({ p50: 127, p75: 127, p95: 1_023 });
    expect(points.slice(-2)).toMatchObject([{ loadTime: { p75: 2_047 } }, { loadTime: { samples: 0, p75: null } }]);
  });

  test('pages per visitor, the share who read one, and loyalty', async () => {
    const site = await addSite(app);
    const [skimmer, reader] = [site.browser(), site.browser()];
    await skimmer('2025-03-01T10:00Z');
    for (const page of ['/', '/a', '/b', '/a']) await reader('2025-03-01T10:00Z', page);
    await skimmer('2025-03-02T10:00Z');
    await reader('2025-03-10T12:00Z');
    expect((await site.get('headline')).current).toMatchObject({ pagesPerVisitor: 1.5, onePageShare: 0.75 });
    const { daysSinceLastVisit, pagesPerDay } = await site.get('loyalty');
    const used = (bins: { count: number }[]) => bins.filter(({ count }) => count);
    expect(used(daysSinceLastVisit)).toEqual([
      { from: 1, to: 1, count: 1 },
      { from: 8, to: 14, count: 1 },
    ]);
    expect(await site.get('loyalty?format=csv')).toContain('pagesPerDay,3,3,1');
    expect(used(pagesPerDay)).toEqual([
      { from: 1, to: 1, count: 3 },
      { from: 3, to: 3, count: 1 },
    ]);
  });

  test('a page with a title has it in the list, and is found by it', async () => {
    const site = await addSite(app);
    for (const page of ['/a', '/b']) await site.count(AT, { page });
    await app.db.transaction((sql) =>
      insertRow(sql, 'PageTitle', { siteKey: site.key, hash: 0x70d2182d, title: 'Hello, 世界', origin: 'imported' }),
    );
    expect((await site.get('pages?search=hello')).rows).toMatchObject([{ hash: '70d2182d', title: 'Hello, 世界' }]);
    expect(await site.get('pages/lookup?address=/a')).toMatchObject({ title: 'Hello, 世界' });
  });

  test('what the detail byte alone can tell is null without it', async () => {
    const site = await addSite(app, { sendDetail: false });
    await site.count(AT);
    await site.count(AT, { status: 3 });
    expect((await site.get('headline')).current).toMatchObject({ pagesPerVisitor: 2, onePageShare: null });
    expect((await site.get('loyalty')).pagesPerDay).toBeNull();
    expect(await site.get('trust')).toMatchObject({ viewsWithoutStorage: null, bloomMisses: null });
  });

  test('the sizes of errors, and the refusals that the install page shows', async () => {
    const site = await addSite(app);
    await sendReport(app, site, {}, { origin: 'http://localhost:4000' });
    await sendReport(app, site, {}, { 'user-agent': 'Googlebot/2.1' });
    await app.runtime.sites.intake.flush();
    const status = await site.get('status');
    expect(status).toMatchObject({ hasViews: false, firstDate: null });
    expect(status.refusals).toContainEqual(
      expect.objectContaining({ reason: 'foreign_origin', host: 'localhost', count: 1 }),
    );

    await site.count(AT, { status: 4, detail: 1 }, 3);
    await site.count(AT, { page: '/a', status: 3, detail: 11 }, 1_000);
    const trust = await site.get('trust');
    expect(trust).toMatchObject({ viewsWithoutStorage: 3, pages: 2, crawlers: 1, bloomMissesIsLowerBound: true });
    expect(trust.refusals).toEqual([{ reason: 'foreign_origin', count: 1 }]);
    expect(trust.bloomMisses).toBeCloseTo(6.9, 0);
    expect(trust.collisionChance * 2 ** 32).toBeCloseTo(1);
    expect(await site.get('status')).toMatchObject({ hasViews: true, firstDate: '2025-03-09' });
    expect(await site.get('summary')).toMatchObject({ hasData: true, headline: { current: { views: 1_003 } } });
  });
});
