import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { around, seededRandom } from '@/lib/demo/random';
import { formatHash, hashPage } from '@/lib/protocol/page';
import { encodeVital, encodeVitals, type Vital } from '@/lib/protocol/vitals';
import { MAX_EARLY_PAGES } from '@/lib/sites/intake/page-limit';
import { MIN_VITAL_SAMPLES } from '@/lib/sites/model/vitals';
import { namePages } from '@/lib/sites/names/page-names';
import { rollUpSite } from '@/lib/sites/rollup/roll-up';
import { requireSite } from '@/lib/sites/store/records';
import { DATABASES, openApp, type App } from '@/tests/support/app';
import { download, upload } from '@/tests/support/imports';
import { browserHeaders, sendReport } from '@/tests/support/reports';

const NOW = '2025-03-10T12:00:00Z';
type Values = Partial<Record<Vital, number>>;

function messageOf(page: string, values: Values) {
  const code = (vital: Vital) => (values[vital] === undefined ? 0 : encodeVital(vital, values[vital]));
  return encodeVitals(hashPage(page), { lcp: code('lcp'), inp: code('inp'), cls: code('cls') });
}

const near = (value: number) => expect.toSatisfy((found: number) => Math.abs(found / value - 1) < 0.03);

describe.each(DATABASES)('Core Web Vitals on %s', (database) => {
  let app: App;
  let sites = 0;
  beforeAll(async () => void (app = await openApp({ database, env: { FOOTFALL_RATE_LIMIT: '0' } })));
  afterAll(() => app.close());

  async function addSite(settings = {}, time = NOW) {
    app.setTime(time);
    const domain = `site${++sites}.example`;
    const { id } = await app.api.post('/sites', { domain, timeZone: 'UTC', measureVitals: true, ...settings });
    const site = await requireSite(app.db, id);
    async function send(body: Uint8Array<ArrayBuffer>, headers = {}) {
      const init = { method: 'POST', headers: { ...browserHeaders(site), ...headers }, body };
      const response = await app.fetch(`/s/${id}/vitals`, init);
      return { status: response.status, ...(await response.json()) };
    }
    async function load(page: string, values: Values, times = 1) {
      await sendReport(app, site, { page });
      await namePages(app.db, site.key, [page]);
      await Promise.all(Array.from({ length: times }, () => send(messageOf(page, values))));
    }
    return { site, send, load, get: (route: string) => app.api.get(`/sites/${id}/${route}`) };
  }
  const ofPage = (page: string) => `page=${formatHash(hashPage(page))}`;

  test('the site, a section and a page each have their 75th percentile, or null', async () => {
    const { load, get } = await addSite();
    await load('/guide/a', { lcp: 1_000, inp: 200, cls: 0 }, 3);
    await load('/guide/b', { lcp: 3_000, inp: 208 });
    await load('/guidebook', { lcp: 5_000 }, 2);

    expect(await get('vitals')).toMatchObject({
      lcp: { p75: near(5_000), samples: 6 },
      inp: { p75: near(200), samples: 4 },
      cls: { p75: 0, samples: 3 },
      ratings: { lcp: { good: 3, needsImprovement: 1, poor: 2 }, inp: { good: 3, needsImprovement: 1, poor: 0 } },
    });
    expect((await get('vitals?section=/guide')).lcp).toEqual({ p75: near(1_000), samples: 4 });
    expect(await get(`vitals?${ofPage('/guide/b')}`)).toMatchObject({ lcp: { p75: near(3_000) }, cls: null });
    expect(await get(`vitals?${ofPage('/none')}`)).toMatchObject({ lcp: null, inp: null, cls: null });
    expect(await get(`vitals?${ofPage('/guidebook')}&format=csv`)).toMatch(/lcp,\d+,2,0,0,2\r\ninp,,,,,\r\n/);
    expect(await get('stats')).toMatchObject({ views: 3 });
  });

  test('the percentile of many loads is within 3% of the true one, also in the list', async () => {
    const { send, load, get } = await addSite();
    const random = seededRandom(3);
    const values = Array.from({ length: 201 }, () => around(random, 0.08, 10));
    await load('/', {});
    await Promise.all(values.map((cls) => send(messageOf('/', { cls }))));
    const { cls } = await get('vitals');
    expect(cls).toEqual({ p75: near(values.toSorted((a, b) => a - b)[150]!), samples: 201 });
    expect((await get('vitals/pages?sort=cls')).rows[0].cls).toEqual(cls);
  });

  test('the slowest pages come first, and those with few loads last', async () => {
    const { send, load, get } = await addSite();
    await load('/fast', { lcp: 800, cls: 0.3 }, MIN_VITAL_SAMPLES);
    await load('/slow', { lcp: 4_500 }, MIN_VITAL_SAMPLES);
    await load('/once', { lcp: 9_000 });
    await send(messageOf('/never-viewed', { lcp: 20_000 }));
    const paths = async (query = '') => (await get(`vitals/pages?${query}`)).rows.map(({ path }) => path);

    expect(await paths()).toEqual(['/slow', '/fast', '/once']);
    expect(await paths('sort=cls')).toEqual(['/fast']);
    expect(await paths('section=/once')).toEqual(['/once']);
    expect(await get('vitals/pages?offset=1&limit=1')).toMatchObject({
      rows: [{ path: '/fast', lcp: { p75: near(800) }, inp: null, cls: { p75: near(0.3) } }],
      totalRows: 3,
      nextOffset: 2,
    });
    expect(await get('vitals/pages?offset=9')).toMatchObject({ rows: [], totalRows: 3, nextOffset: null });
    expect(await get('vitals/pages?format=csv')).toContain('lcp.p75,lcp.samples,inp.p75');
  });

  test('merged addresses are one page', async () => {
    const { site, load, get } = await addSite();
    await load('/install', { lcp: 1_000 });
    await load('/install.html', { lcp: 3_000, inp: 80 });
    await app.api.post(`/sites/${site.id}/merges`, { from: '/install.html', into: '/install' });
    const figures = { lcp: { p75: near(3_000), samples: 2 }, inp: { samples: 1 } };
    expect(await get(`vitals?${ofPage('/install')}`)).toMatchObject(figures);
    expect((await get('vitals/pages')).rows).toMatchObject([{ path: '/install', ...figures }]);
  });

  test('a message is refused while the setting is off, and by the checks of a report', async () => {
    const off = await addSite({ measureVitals: false });
    const message = messageOf('/', { lcp: 1_000 });
    expect(await off.send(message)).toMatchObject({ status: 403, counted: false, error: { code: 'turned_off' } });
    expect((await app.fetch(`/s/${off.site.id}/vitals.js`)).status).toBe(403);
    expect(await off.get('vitals')).toMatchObject({ lcp: null, coverage: { state: 'off' } });

    const { send, get } = await addSite();
    for (const body of [message.slice(0, 7), Uint8Array.of(2, ...message.slice(1)), new Uint8Array(33).fill(1)]) {
      expect(await send(body)).toMatchObject({ status: 400, counted: false });
    }
    expect(await send(message, { origin: 'https://other.example' })).toMatchObject({ status: 403 });
    expect(await send(message, { 'user-agent': 'Googlebot/2.1' })).toMatchObject({ status: 202 });
    expect((await get('vitals')).lcp).toBeNull();
    expect(await send(Uint8Array.of(...message, 7, 7))).toEqual({ status: 200, counted: true });
    expect((await get('vitals')).lcp.samples).toBe(1);
  });

  test('the script keeps the library’s licence notice', async () => {
    const { site } = await addSite();
    const response = await app.fetch(`/s/${site.id}/vitals.js`);
    expect(response.headers.get('access-control-allow-origin')).toBe('*');
    expect(await response.text()).toMatch(/^\/\*! Includes web-vitals .* Google LLC, under the Apache License 2\.0/);
  });

  test('a message before its page’s first report counts for it, and made-up pages make few rows', async () => {
    const { site, send, get } = await addSite();
    await send(messageOf('/new', { lcp: 1_000 }));
    await Promise.all(Array.from({ length: 250 }, (_, index) => send(messageOf(`/made-up/${index}`, { lcp: 50 }))));
    await sendReport(app, site, { page: '/new' });
    expect((await get('vitals/pages')).rows).toMatchObject([{ lcp: { p75: near(1_000), samples: 1 } }]);
    expect((await get('vitals')).lcp.samples).toBe(251);
    const rows = await app.db.query('SELECT 1 FROM "PageFacetDay" WHERE "siteKey" = ? AND "facet" = 20', [site.key]);
    expect(rows).toHaveLength(MAX_EARLY_PAGES + 1);
  });

  test('every reply outlasts the roll-up and an archive, also from a day without views', async () => {
    const { site, send, load, get } = await addSite({}, '2025-01-30T23:59:00Z');
    await load('/a', { lcp: 1_000, cls: 0.2 });
    app.setTime('2025-01-31T00:01:00Z');
    await send(messageOf('/a', { lcp: 3_000 }));
    app.setTime(NOW);
    await load('/b', { lcp: 2_000 });
    const ranges = ['from=2025-01-01&to=2025-03-10', 'from=2025-01-31&to=2025-02-02'];
    const routes = ['vitals?', `vitals?${ofPage('/a')}&`, 'vitals/pages?', 'vitals/trend?'];
    const replies = () => Promise.all(ranges.flatMap((range) => routes.map((route) => get(route + range))));

    const before = await replies();
    expect(before.map(({ lcp }) => lcp?.samples).filter(Boolean)).toEqual([3, 2, 1, 1]);
    expect(before.at(-1).points.map(({ lcp }) => lcp)).toEqual([{ p75: near(3_000), samples: 1 }, null, null]);
    await rollUpSite(app.db, site, Date.parse(NOW));
    expect(await replies()).toEqual(before);

    const archive = await download(app, `/sites/${site.id}/archive`);
    await app.api.delete(`/sites/${site.id}`, { confirm: site.domain });
    expect((await upload(app, '/archives', archive)).status).toBe(201);
    expect(await replies()).toEqual(before);
  });

  test('a deleted page’s go with it, and the site’s stay', async () => {
    const { site, load, get } = await addSite();
    await load('/a', { lcp: 1_000 });
    await app.api.delete(`/sites/${site.id}/pages/${formatHash(hashPage('/a'))}`, { confirm: '/a' });
    expect((await get(`vitals?${ofPage('/a')}`)).lcp).toBeNull();
    expect((await get('vitals')).lcp.samples).toBe(1);
  });
});
