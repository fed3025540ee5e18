import fc from 'fast-check';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { MS_PER_HOUR } from '@/lib/common/clock';
import { migrations } from '@/lib/db/generated/migrations';
import { formatHash, hashPage } from '@/lib/protocol/page';
import { loadSiteDashboard } from '@/lib/sites/dashboard/load-dashboard';
import { rollUpSite } from '@/lib/sites/rollup/roll-up';
import { requireSite } from '@/lib/sites/store/records';
import { DATABASES, openApp, type App } from '@/tests/support/app';
import { download, upload } from '@/tests/support/imports';
import { browserHeaders, sendReport, type ReportFields } from '@/tests/support/reports';
import { addSite, type TestSite } from '@/tests/support/site-traffic';

const NOW = '2025-03-10T12:00Z';
const FEBRUARY = 'from=2025-02-01&to=2025-02-28';
const WITHOUT_STORAGE = { status: 4, detail: 1 };

describe.each(DATABASES)('what was being measured, on %s', (database) => {
  let app: App;
  beforeAll(async () => void (app = await openApp({ database, env: { FOOTFALL_RATE_LIMIT: '0' } })));
  beforeEach(() => app.setTime(NOW));
  afterAll(() => app.close());

  async function change(site: TestSite, at: string | number, settings: object) {
    app.setTime(at);
    await app.api.patch(site.path, settings);
    app.runtime.sites.directory.forget(site.id);
  }

  async function views(site: TestSite, at: string | number, times = 1, fields: ReportFields = {}) {
    app.setTime(at);
    for (let sent = 0; sent < times; sent++) expect((await sendReport(app, site, fields)).status).toBe(200);
  }

  async function label(site: TestSite, body: string) {
    const reply = await app.fetch(`/s/${site.id}/label`, { method: 'POST', headers: browserHeaders(site), body });
    expect(reply.status).toBe(200);
  }

  async function dashboard(site: TestSite, params = {}) {
    const asked = { site: await requireSite(app.db, site.id), view: { path: '/', params }, canManage: true };
    return loadSiteDashboard(app.db, app.runtime.clock(), asked);
  }

  const spansOf = ({ spans }) => spans.map(({ from, to, state }) => `${from.slice(5)} ${to.slice(5)} ${state}`);

  describe('visit details', () => {
    test('off while 3 of 5 views lack storage, then on: unknown, and later a lower bound', async () => {
      const site = await addSite(app, { sendDetail: false });
      await views(site, NOW, 2);
      await views(site, NOW, 3, WITHOUT_STORAGE);
      await change(site, NOW, { sendDetail: true });
      expect(await site.get('trust')).toMatchObject({ views: 5, viewsWithoutStorage: null, bloomMisses: null });

      await views(site, NOW, 1, WITHOUT_STORAGE);
      expect(await site.get('trust')).toMatchObject({
        viewsWithoutStorage: 1,
        viewsWithoutStorageIsLowerBound: true,
        measures: { details: { state: 'part', missedViews: 5, since: '2025-03-10' } },
      });
      await views(site, '2025-03-11T10:00Z');
      expect(await site.get('trust?from=2025-03-11')).toMatchObject({
        viewsWithoutStorage: 0,
        viewsWithoutStorageIsLowerBound: false,
      });
    });

    test('turned off today: last month keeps its sizes and its distinct visitors', async () => {
      const site = await addSite(app);
      const view = site.browser();
      for (const date of ['01-30', '02-03', '02-04']) await view(`2025-${date}T10:00Z`);
      await views(site, '2025-02-05T10:00Z', 3, WITHOUT_STORAGE);
      app.setTime(NOW);
      const replies = async () => {
        const [trust, headline, trend] = await Promise.all(
          ['trust?', 'headline?', 'trend?interval=week&'].map((route) => site.get(route + FEBRUARY)),
        );
        const { basis, visitors, onePageShare } = headline.current;
        return [
          trust.viewsWithoutStorage,
          trust.viewsWithoutStorageIsLowerBound,
          basis,
          visitors,
          onePageShare,
          trend.basis,
        ];
      };
      await change(site, NOW, { sendDetail: false });
      expect(await replies()).toEqual([3, false, 'distinct', 1, 1, 'distinct']);
      expect((await site.get('headline')).current.basis).toBe('visitorDays');
    });

    test('turned on since: those days stay visitor-days, also as the previous period', async () => {
      const site = await addSite(app, { sendDetail: false });
      const view = site.browser();
      for (const date of ['01-30', '02-24', '02-25', '02-26']) await view(`2025-${date}T10:00Z`);
      await change(site, '2025-03-01T08:00Z', { sendDetail: true });
      for (const date of ['03-01', '03-02']) await view(`2025-${date}T10:00Z`);
      app.setTime(NOW);
      const march = 'from=2025-03-01&to=2025-03-07';
      expect(await site.get(`headline?${march}`)).toMatchObject({
        current: { basis: 'distinct', visitors: 1, details: { state: 'on' } },
        previous: { basis: 'visitorDays', visitorDays: 3, details: { state: 'off' } },
      });
      expect(await site.get(`trend?interval=week&${march}`)).toMatchObject({
        basis: 'distinct',
        previousBasis: 'visitorDays',
      });
      expect((await site.get(`loyalty?${FEBRUARY}`)).details).toMatchObject({ state: 'off', missedViews: 3 });
    });

    test('turned on just before midnight, the next day has readers with the old script', async () => {
      const site = await addSite(app, { sendDetail: false });
      await views(site, '2025-03-08T23:54Z');
      await change(site, '2025-03-08T23:55Z', { sendDetail: true });
      await views(site, '2025-03-09T00:01Z');
      app.setTime(NOW);
      const trust = await site.get('trust?from=2025-03-09');
      expect(trust.viewsWithoutStorage).toBeNull();
      expect(spansOf(trust.measures.details)).toEqual(['03-09 03-09 part', '03-10 03-10 on']);
    });

    test('after any switching, the views that went without are known exactly', async () => {
      const step = fc.record({
        hours: fc.constantFrom(0, 1, 7, 24, 50),
        action: fc.constantFrom('view', 'view', true, false),
      });
      const holds = fc.asyncProperty(fc.boolean(), fc.array(step, { maxLength: 12 }), async (sendDetail, steps) => {
        const site = await addSite(app, { sendDetail });
        let [time, missedViews] = [Date.parse('2025-02-01T00:00Z'), 0];
        for (const { hours, action } of steps) {
          time += hours * MS_PER_HOUR;
          if (action === 'view') {
            await views(site, time);
            missedViews += Number(!sendDetail);
          } else await change(site, time, { sendDetail: (sendDetail = action) });
        }
        const { details } = (await site.get('trust?from=2025-02-01')).measures;
        expect(details).toMatchObject({ missedViews, unknownViews: 0, isOn: sendDetail });
      });
      await fc.assert(holds, { numRuns: 20 });
    });
  });

  test('Do Not Track is known by the days on which it was honoured', async () => {
    const site = await addSite(app);
    await views(site, '2025-02-01T10:00Z');
    await change(site, '2025-02-10T10:00Z', { honourDoNotTrack: true });
    await change(site, '2025-02-20T10:00Z', { honourDoNotTrack: false });
    app.setTime(NOW);
    expect(spansOf((await site.get(`trust?${FEBRUARY}`)).measures.doNotTrack)).toEqual([
      '02-01 02-09 off',
      '02-10 02-19 on',
      '02-20 02-20 part',
      '02-21 02-28 off',
    ]);
    expect((await site.get('trust?from=2025-03-01')).measures.doNotTrack.state).toBe('off');
  });

  describe('labels', () => {
    test('one that is turned on says since when, and its file tells zeros from days without it', async () => {
      const site = await addSite(app);
      for (const at of ['2025-03-09T10:00Z', NOW]) await views(site, at);
      await change(site, NOW, { labels: ['country'] });
      expect((await site.get('breakdown/country')).measured).toMatchObject({
        state: 'part',
        since: '2025-03-10',
        isNew: true,
      });
      expect(String(await download(app, `${site.path}/breakdown/country/trend?from=2025-03-09&format=csv`))).toContain(
        'date,count,measured\r\n2025-03-09,0,off\r\n2025-03-10,0,part',
      );
    });

    test('one that is turned off keeps its list for the ranges that have counts', async () => {
      const site = await addSite(app, { labels: ['referrer'] });
      await views(site, '2025-02-10T10:00Z');
      await label(site, 'referrer\nforum.example');
      await change(site, NOW, { labels: [] });
      const referrers = async (range: string) =>
        (await dashboard(site, { range, sources: 'referrer' })).sources?.labels;
      expect(await referrers('lastMonth')).toMatchObject({ total: 1, measured: { state: 'on' } });
      expect(await referrers('7d')).toMatchObject({ rows: [], measured: { isOn: false } });
    });

    test('conversions are set against the visitors of the days on which that event was measured', async () => {
      const site = await addSite(app, { labels: ['event'] });
      await views(site, '2025-03-01T10:00Z', 4);
      await label(site, 'event\nsignup\n1');
      await change(site, '2025-03-02T08:00Z', { labels: [] });
      for (const at of ['2025-03-02T10:00Z', '2025-03-03T10:00Z']) await views(site, at, 5);
      await change(site, '2025-03-04T08:00Z', { labels: ['event'], autoEvents: ['outbound'] });
      await views(site, '2025-03-04T10:00Z', 4);
      await label(site, 'event\noutbound:example.org\n1');
      expect(await site.get('breakdown/event')).toMatchObject({
        visitorDays: 8,
        rows: [
          { name: 'outbound:example.org', conversionsPerVisitorDay: 1 / 4, rateIsLowerBound: false },
          { name: 'signup', conversionsPerVisitorDay: 1 / 8, rateIsLowerBound: false },
        ],
      });

      await change(site, '2025-03-04T11:00Z', { autoEvents: [] });
      await views(site, '2025-03-04T12:00Z');
      expect((await site.get('breakdown/event')).rows).toMatchObject([
        { rateIsLowerBound: true },
        { rateIsLowerBound: false },
      ]);
    });
  });

  test('a change of time zone before the first view leaves no day unmeasured', async () => {
    const site = await addSite(app, { timeZone: 'Pacific/Kiritimati', sendDetail: false });
    await change(site, NOW, { sendDetail: true });
    await change(site, NOW, { timeZone: 'Pacific/Honolulu' });
    await views(site, NOW);
    expect((await site.get('trust')).measures.details).toMatchObject({ state: 'on', missedViews: 0 });
  });

  test('the record moves with an archive', async () => {
    const site = await addSite(app);
    await views(site, '2025-03-01T10:00Z');
    await change(site, NOW, { sendDetail: false, labels: ['campaign'] });
    await upload(app, '/archives?id=moved', await download(app, `${site.path}/archive`));
    expect((await app.api.get('/sites/moved/trust')).measures).toEqual((await site.get('trust')).measures);
  });

  test('days between imported ones, and before counting began, are missing and have no measure', async () => {
    const site = await addSite(app, { labels: ['country'] });
    await site.importFile('date,views\n2025-03-01,5\n2025-03-02,6\n2025-03-05,7\n');
    const missing = async () =>
      (await site.get('trend?from=2025-02-28')).points.map((point) => point.missingDays).join('');
    expect(await missing()).toBe('00011000000');
    await views(site, '2025-03-08T10:00Z');
    app.setTime(NOW);
    expect(await missing()).toBe('00011011000');
    expect(await site.get('status')).toMatchObject({ lastImportedDate: '2025-03-05' });
    expect(await site.get('stats')).toMatchObject({ importedDays: 3, missingDays: 4 });
    expect(spansOf((await site.get('breakdown/country')).measured)).toEqual(['03-01 03-07 off', '03-08 03-10 on']);
    expect(await site.get('trust?from=2025-03-01&to=2025-03-05')).toMatchObject({ viewsWithoutStorage: null });
  });

  test('a deleted page’s views are accounted for, and it is no longer a page to filter by', async () => {
    const site = await addSite(app);
    await site.count('2025-02-10T10:00Z', { page: '/gone', browser: 2 }, 3);
    await site.count('2025-02-10T10:00Z', { page: '/kept', browser: 2 });
    await site.importFile('date,views\n2025-02-01,50\n');
    await rollUpSite(app.db, site, Date.parse(NOW));
    const page = formatHash(hashPage('/gone'));
    expect(await site.get(`pages?${FEBRUARY}`)).toMatchObject({ deletedPagesViews: 0, unlistedImportedViews: 50 });
    expect((await dashboard(site, { page })).droppedFilter).toBeNull();

    await app.api.delete(`${site.path}/pages/${page}`, { confirm: page });
    const browser = (await site.get(`breakdown/browser?${FEBRUARY}`)).rows[0].name;
    for (const query of ['', '&search=nothing', `&browser=${browser}`]) {
      expect((await site.get(`pages?${FEBRUARY}${query}`)).deletedPagesViews, query).toBe(3);
    }
    expect(String(await download(app, `${site.path}/pages?${FEBRUARY}&format=csv`))).toContain(',(deleted pages),,3,');
    expect(await dashboard(site, { page })).toMatchObject({ droppedFilter: 'unknownPage', context: { filter: null } });
  });

  describe('an upgrade', () => {
    /** Forgets every site's record, and runs the part of the migration that infers one. */
    async function upgrade() {
      const script = migrations.find(({ name }) => name.startsWith('0004'))![database];
      await app.db.transaction(async (sql) => {
        await sql.run('DELETE FROM "SiteMeasure"');
        await sql.script(script.slice(script.indexOf('WITH "measures"')));
      });
    }

    test('infers visit details from each day’s reports', async () => {
      const site = await addSite(app, { sendDetail: false });
      await views(site, '2025-03-01T10:00Z', 1, { status: 3, detail: 2 });
      await views(site, '2025-03-02T10:00Z', 3, WITHOUT_STORAGE);
      await views(site, '2025-03-03T10:00Z', 1, { status: 3, detail: 2 });
      await change(site, '2025-03-03T11:00Z', { sendDetail: true });
      await views(site, '2025-03-03T12:00Z', 1, { status: 3, detail: 2 });
      await views(site, '2025-03-04T10:00Z', 2, WITHOUT_STORAGE);
      await views(site, '2025-03-05T10:00Z', 1, { status: 2, detail: 1 });
      await upgrade();
      await views(site, NOW);
      expect(spansOf((await site.get('trust')).measures.details)).toEqual([
        '03-01 03-01 off',
        '03-02 03-02 unknown',
        '03-03 03-03 part',
        '03-04 03-10 on',
      ]);
      expect((await site.get('trust?from=2025-03-02&to=2025-03-02')).viewsWithoutStorage).toBeNull();
      expect(await site.get('trust?from=2025-03-04')).toMatchObject({
        viewsWithoutStorage: 2,
        viewsWithoutStorageIsLowerBound: false,
      });
    });

    test('infers labels from their counts, and leaves Do Not Track unknown', async () => {
      const site = await addSite(app, { honourDoNotTrack: true });
      const unused = await addSite(app, { labels: ['event'], autoEvents: ['download'] });
      await views(site, '2025-03-01T10:00Z');
      await change(site, '2025-03-02T09:00Z', { labels: ['country', 'event'], autoEvents: ['outbound'] });
      await views(site, '2025-03-02T10:00Z');
      for (const body of ['country\nAsia/Tokyo', 'event\noutbound:example.org\n1']) await label(site, body);
      await change(site, '2025-03-02T11:00Z', { labels: ['event'] });
      await upgrade();
      app.setTime(NOW);
      const { country, outbound, doNotTrack } = (await site.get('trust')).measures;
      expect([country, outbound, doNotTrack].map(spansOf)).toEqual([
        ['03-01 03-01 off', '03-02 03-02 on', '03-03 03-10 off'],
        ['03-01 03-01 unknown', '03-02 03-10 on'],
        ['03-01 03-02 unknown', '03-03 03-10 on'],
      ]);
      expect((await unused.get('trust')).measures).toMatchObject({
        details: { state: 'on' },
        download: { state: 'on', since: null },
        outbound: { state: 'off' },
      });
    });
  });
});
