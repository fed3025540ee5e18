import { parse } from 'csv-parse/sync';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { parseDay } from '@/lib/common/calendar';
import { formatHash, hashPage } from '@/lib/protocol/page';
import { loadConversionsCard } from '@/lib/sites/dashboard/conversions-card';
import { CONVERSION_LISTS } from '@/lib/sites/model/conversions';
import { rollUpSite } from '@/lib/sites/rollup/roll-up';
import { requireSite } from '@/lib/sites/store/records';
import { DATABASES, openApp, type App } from '@/tests/support/app';
import { arrive, sendEvent, sendLines } from '@/tests/support/events';
import { download, upload } from '@/tests/support/imports';
import { sendReport } from '@/tests/support/reports';

const GOOGLE = { source: 'Google', referrer: 'google.com', landing: '/a' };
const SPRING = { source: 'Direct', campaign: 'spring', landing: '/pricing' };
const BING = { source: 'Bing', referrer: 'bing.com', landing: '/guide/one' };

const hashOf = (page: string) => formatHash(hashPage(page));
const usd = (amount: number) => ({ currency: 'USD', amount });
const figures = ({ rows }) => rows.map((row) => [row.name, row.arrivals, row.events, row.conversions, row.revenue]);

describe.each(DATABASES)('conversions on %s', (database) => {
  let app: App;
  let sites = 0;
  beforeAll(async () => void (app = await openApp({ database, env: { FOOTFALL_RATE_LIMIT: '0' } })));
  afterAll(() => app.close());

  const goTo = (date: string) => app.setTime(`${date}T12:00:00Z`);
  async function addSite(settings = {}) {
    goTo('2025-03-10');
    const defaults = { timeZone: 'UTC', labels: ['event'], arrivalDays: 7, learnPaths: true };
    const site = await app.api.post('/sites', { domain: `site${++sites}.example`, ...defaults, ...settings });
    const path = `/sites/${site.id}`;
    await app.api.post(`${path}/names`, { addresses: ['/a', '/a.html', '/pricing', '/guide/one', '/guide/two'] });
    const list = (by: string, more = '') => app.api.get(`${path}/conversions?event=buy&by=${by}${more}`);
    return { ...site, path, list };
  }

  async function addShop() {
    const site = await addSite();
    for (const arrival of [GOOGLE, GOOGLE, SPRING, BING]) await arrive(app, site, arrival);
    await sendReport(app, site, { page: '/pricing', source: 0, status: 3 });
    await sendEvent(app, site, 'buy', { after: GOOGLE, amount: 0.1 });
    await sendEvent(app, site, 'buy', { after: GOOGLE, amount: 0.2, isFirst: false });
    await sendEvent(app, site, 'signup', { after: BING });
    goTo('2025-03-13');
    await sendEvent(app, site, 'buy', { after: SPRING, amount: 500, currency: 'JPY' });
    await sendEvent(app, site, 'buy', { amount: 5 });
    await app.api.post(`${site.path}/events`, { id: 1, name: 'buy', amount: 29, currency: 'USD', campaign: 'spring' });
    return site;
  }

  test('each list credits one fact of the arrival, and adds up to the totals', async () => {
    const site = await addShop();
    const yen = { currency: 'JPY', amount: 500 };
    expect(figures(await site.list('source'))).toEqual([
      ['Google', 2, 2, 1, [usd(0.3)]],
      ['Direct', 1, 1, 1, [yen]],
      ['Bing', 1, 0, 0, []],
      ['Unknown', 0, 2, 1, [usd(34)]],
    ]);
    expect(figures(await site.list('landing'))).toEqual([
      ['/a', 2, 2, 1, [usd(0.3)]],
      ['/pricing', 1, 1, 1, [yen]],
      ['/guide/one', 1, 0, 0, []],
      ['Unknown', 0, 2, 1, [usd(34)]],
    ]);
    const [referrers, campaigns] = [await site.list('referrer'), await site.list('campaign')];
    expect(figures(referrers)).toEqual([
      ['google.com', 2, 2, 1, [usd(0.3)]],
      ['bing.com', 1, 0, 0, []],
      ['Unknown', 0, 2, 1, [usd(34)]],
    ]);
    expect(referrers.none).toEqual({ events: 1, conversions: 1, revenue: [yen] });
    expect(figures(campaigns)).toEqual([
      ['spring', 1, 2, 1, [yen, usd(29)]],
      ['Unknown', 0, 1, 1, [usd(5)]],
    ]);
    expect(campaigns.none).toEqual({ events: 2, conversions: 1, revenue: [usd(0.3)] });
    expect(campaigns.total).toEqual({ events: 5, conversions: 3, revenue: [yen, usd(34.3)] });
    expect((await app.api.get(`${site.path}/breakdown/event`)).rows).toMatchObject([
      { name: 'buy', count: 5, conversions: 3, revenue: [yen, usd(34.3)] },
      { name: 'signup', count: 1, revenue: [] },
    ]);
    const { days } = await app.api.get(`${site.path}/breakdown/event/trend?name=buy&from=2025-03-12`);
    expect(days.map((day) => day.revenue)).toEqual([undefined, [yen, usd(34)]]);
  });

  test('a conversion belongs to its own day, and a limit never cuts off Unknown', async () => {
    const site = await addShop();
    const { rows } = await site.list('campaign', '&from=2025-03-13');
    expect(rows[0]).toMatchObject({ name: 'spring', arrivals: 0, conversions: 1, conversionRate: null });
    const cut = await site.list('source', '&limit=1');
    expect(cut).toMatchObject({ rows: [{ name: 'Google', conversionRate: 0.5 }, { isUnknown: true }], totalRows: 4 });
  });

  test('days before the setting was on are Unknown, and do not water down the rate', async () => {
    const site = await addSite({ arrivalDays: 0 });
    for (let view = 0; view < 3; view++) await sendReport(app, site, { page: '/a', source: 3 });
    await sendEvent(app, site, 'buy');
    expect(await site.list('source')).toMatchObject({
      rows: [{ conversionRate: null }, {}],
      measured: { state: 'off' },
    });
    goTo('2025-03-12');
    await app.api.patch(site.path, { arrivalDays: 7 });
    await arrive(app, site, GOOGLE);
    await sendEvent(app, site, 'buy', { after: GOOGLE });
    goTo('2025-04-05');
    await rollUpSite(app.db, await requireSite(app.db, site.id), app.runtime.clock());
    for (const by of ['source', 'landing']) {
      expect(await site.list(by, '&from=2025-03-01&to=2025-03-31'), by).toMatchObject({
        rows: [
          { arrivals: 4, conversions: 1, conversionRate: 1 },
          { name: 'Unknown', events: 1, conversions: 1 },
        ],
        rateIsLowerBound: false,
        measured: { state: 'part' },
      });
    }
  });

  test('nor do the days before there was a goal', async () => {
    const site = await addSite({ labels: [] });
    await arrive(app, site, GOOGLE);
    goTo('2025-03-12');
    await arrive(app, site, GOOGLE);
    await app.api.patch(site.path, { goalPages: [{ name: 'buy', path: '/thanks' }] });
    await sendEvent(app, site, 'buy', { after: GOOGLE });
    expect(await site.list('referrer')).toMatchObject({
      rows: [{ arrivals: 2, conversionRate: 1 }],
      rateIsLowerBound: true,
    });
  });

  test('a campaign called Unknown or other keeps a row of its own', async () => {
    const site = await addSite();
    for (const campaign of ['Unknown', 'other']) await sendEvent(app, site, 'buy', { after: { ...SPRING, campaign } });
    await sendEvent(app, site, 'buy', { isFirst: false });
    expect((await site.list('campaign')).rows).toMatchObject([
      { name: 'Unknown', conversions: 1, isUnknown: false },
      { name: 'other', conversions: 1, isOther: false },
      { name: 'Unknown', conversions: 0, isUnknown: true },
    ]);
  });

  test('landing pages follow merges and deletions, and an unnamed one has a name', async () => {
    const site = await addSite();
    for (const landing of ['/a', '/a.html', '/secret']) {
      await arrive(app, site, { ...GOOGLE, landing });
      await sendEvent(app, site, 'buy', { after: { ...GOOGLE, landing }, amount: 2 });
    }
    await app.api.post(`${site.path}/merges`, { from: '/a.html', into: '/a' });
    expect(figures(await site.list('landing'))).toEqual([
      ['/a', 2, 2, 2, [usd(4)]],
      [`Unnamed page ${hashOf('/secret')}`, 1, 1, 1, [usd(2)]],
    ]);
    expect((await app.api.get(`${site.path}/breakdown/referrer?page=${hashOf('/a')}`)).total).toBe(2);
    await app.api.delete(`${site.path}/pages/${hashOf('/secret')}`, { confirm: hashOf('/secret') });
    expect(figures(await site.list('landing')).at(-1)).toEqual(['Unknown', 0, 1, 1, [usd(2)]]);
  });

  test('a page and a section have their referring hosts', async () => {
    const site = await addSite();
    const forum = { source: 'Other', referrer: 'forum.example', landing: '/guide/two' };
    for (const arrival of [GOOGLE, BING, forum, forum, SPRING]) await arrive(app, site, arrival);
    const hosts = (query: string) => app.api.get(`${site.path}/breakdown/referrer${query}`);
    expect(await hosts(`?page=${hashOf('/a')}`)).toMatchObject({
      rows: [{ name: 'google.com', count: 1, isOther: false }],
      measured: { state: 'on' },
    });
    expect(await hosts('?section=/guide&limit=1')).toMatchObject({
      rows: [{ name: 'forum.example', count: 2 }],
      totalRows: 2,
      total: 3,
    });
    expect((await hosts('?section=/gui')).rows).toEqual([]);
    expect((await hosts('/trend?section=/guide&name=bing.com')).days.at(-1)).toEqual({ date: '2025-03-10', count: 1 });
  });

  test('a goal page has a rate with the event label off', async () => {
    const site = await addSite({ labels: [], goalPages: [{ name: 'buy', path: '/thanks' }] });
    for (const arrival of [GOOGLE, BING]) await arrive(app, site, arrival);
    await sendEvent(app, site, 'buy', { after: BING });
    expect(await app.api.get(`${site.path}/breakdown/event`)).toMatchObject({
      rows: [{ name: 'buy', conversionsPerVisitorDay: 0.5 }],
      measured: { state: 'on' },
    });
  });

  test('broken addresses are listed by how often they were opened', async () => {
    const site = await addSite({ autoEvents: ['notFound'] });
    for (const page of ['/a', '/gone', '/gone']) await sendLines(app, site, ['broken', `page=${hashPage(page)}`]);
    expect(await app.api.get(`${site.path}/broken-pages`)).toMatchObject({
      rows: [
        { hash: hashOf('/gone'), path: null, views: 2 },
        { path: '/a', views: 1 },
      ],
      otherPagesViews: 0,
      measured: { state: 'on' },
    });
  });

  test('CSV has a column for each currency, and rows that add up to the totals', async () => {
    const site = await addShop();
    const csv = async (route: string) =>
      parse(await download(app, `${site.path}/${route}&format=csv`), { bom: true, columns: true });
    expect(await csv('conversions?event=buy&by=campaign')).toMatchObject([
      { name: 'spring', events: '2', 'revenue.JPY': '500', 'revenue.USD': '29' },
      { name: 'Unknown', isUnknown: 'true', 'revenue.JPY': '0', 'revenue.USD': '5' },
      { name: '(none)', arrivals: '', events: '2', conversions: '1', 'revenue.USD': '0.3' },
    ]);
    expect((await csv('conversions?event=buy&by=landing'))[0]).toMatchObject({ 'page.hash': `0x${hashOf('/a')}` });
    expect((await csv('breakdown/event?'))[0]).toMatchObject({ name: 'buy', 'revenue.USD': '34.3' });
  });

  test('an archive brings back every list', async () => {
    const site = await addShop();
    await upload(app, `/archives?id=copy${sites}`, await download(app, `${site.path}/archive`));
    for (const by of CONVERSION_LISTS) {
      const copy = await app.api.get(`/sites/copy${sites}/conversions?event=buy&by=${by}`);
      expect(copy, by).toEqual(await site.list(by));
    }
  });

  test('a wrong question names its fault, and an event that never came has only arrivals', async () => {
    const site = await addShop();
    for (const [query, fault] of [
      ['by=source', 'event: is required'],
      ['event=%20', 'event: must not be empty'],
      ['event=buy&by=country', 'by: '],
    ]) {
      const { status, body } = await app.api.send('GET', `${site.path}/conversions?${query}`);
      expect([status, body.error.message]).toEqual([400, expect.stringContaining(fault)]);
    }
    const { rows } = await app.api.get(`${site.path}/conversions?event=never`);
    expect(rows.map((row) => [row.name, row.events])).toEqual([
      ['Google', 0],
      ['Bing', 0],
      ['Direct', 0],
    ]);
  });

  test('the card splits the chosen event, or else the first that is not automatic', async () => {
    const { id, ...shop } = await addShop();
    for (let times = 0; times < 6; times++) await sendEvent(app, { id, ...shop }, '404');
    const range = { from: parseDay('2025-03-07')!, to: parseDay('2025-03-13')! };
    const scope = { db: app.db, site: await requireSite(app.db, id), now: app.runtime.clock(), range };
    const card = (params) => loadConversionsCard(scope, { view: { path: '/', params } });
    expect(await card({})).toMatchObject({ chosen: null, conversions: { event: 'buy', by: 'source' }, broken: null });
    expect(await card({ by: 'broken' })).toMatchObject({ conversions: null, broken: { rows: [] } });
    for (const params of [{ event: 'signup' }, { label: 'event', value: 'signup\n\n' }]) {
      const data = await card({ ...params, by: 'landing' });
      expect(data?.conversions).toMatchObject({ event: 'signup', by: 'landing' });
      expect(data?.trend?.points.map(({ count }) => count)).toEqual([0, 0, 0, 1, 0, 0, 0]);
    }
  });
});
