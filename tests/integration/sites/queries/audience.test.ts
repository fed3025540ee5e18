import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { codeOf, SYSTEMS } from '@/lib/protocol/codes';
import { formatHash, hashPage } from '@/lib/protocol/page';
import { deviceOf } from '@/lib/sites/model/devices';
import { rollUpSite } from '@/lib/sites/rollup/roll-up';
import { DATABASES, openApp, type App } from '@/tests/support/app';
import { download, upload } from '@/tests/support/imports';
import { releaseFiles } from '@/tests/support/releases/kept';
import { sendReport } from '@/tests/support/reports';
import { addSite } from '@/tests/support/site-traffic';

const NOW = '2025-03-10T12:00:00Z';
const YEAR = 'from=2025-01-01&to=2025-03-10';
const source = (name: string) => ({ source: codeOf('source', name)! });
const os = (name: string) => ({ os: codeOf('os', name)! });
const figures = ({ rows }) => rows.map(({ name, views, visitorDays }) => [name, views, visitorDays]);

test('every known system has a device', () => {
  expect(SYSTEMS.filter((_, code) => deviceOf(code) === 'Other').map(({ name }) => name)).toEqual(['Other']);
});

describe.each(DATABASES)('the audience on %s', (database) => {
  let app: App;
  beforeAll(async () => void (app = await openApp({ database })));
  beforeEach(() => app.setTime(NOW));
  afterAll(() => app.close());

  async function blog() {
    const site = await addSite(app);
    await site.count('2025-02-03T09:00Z', { status: 1, page: '/guide/a', ...source('Google'), ...os('iOS') }, 3);
    await site.count('2025-02-04T09:00Z', { status: 2, page: '/', ...source('Google'), ...os('Android') }, 2);
    await site.count('2025-03-09T09:00Z', { status: 3, page: '/guide/b', ...source('Bing'), ...os('Windows') }, 4);
    await site.count('2025-03-10T09:00Z', { status: 4, page: '/', ...source('Google'), ...os('Other') });
    await app.api.post(`${site.path}/names`, { addresses: ['/guide/a', '/guide/b'] });
    return site;
  }

  test('visitor-days are first views of a day, before and after the roll-up', async () => {
    const site = await blog();
    for (let round = 0; round < 2; round++) {
      const sources = await site.get(`breakdown/source?${YEAR}`);
      expect(figures(sources)).toEqual([
        ['Google', 6, 5],
        ['Bing', 4, 0],
      ]);
      expect(sources).toMatchObject({
        visitorDaysSince: '2025-02-03',
        visitorDaysIsLowerBound: false,
        missedVisitorDays: 0,
      });
      expect(figures(await site.get(`breakdown/browser?${YEAR}`))).toEqual([['Other', 10, 5]]);
      expect(figures(await site.get(`breakdown/device?${YEAR}`))).toEqual([
        ['Mobile', 5, 5],
        ['Desktop', 4, 0],
        ['Other', 1, 0],
      ]);
      await rollUpSite(app.db, site, Date.parse(NOW));
    }
  });

  test('a device and its systems filter each other, and pages have views alone', async () => {
    const site = await blog();
    expect(figures(await site.get(`breakdown/os?${YEAR}&device=Mobile`))).toEqual([
      ['iOS', 3, 3],
      ['Android', 2, 2],
    ]);
    expect(figures(await site.get(`breakdown/device?${YEAR}&os=iOS`))).toEqual([['Mobile', 3, 3]]);
    expect(figures(await site.get(`breakdown/device?${YEAR}&page=${formatHash(hashPage('/'))}`))).toEqual([
      ['Mobile', 2, null],
      ['Other', 1, null],
    ]);
    expect(figures(await site.get(`breakdown/source?${YEAR}&section=/guide`))).toEqual([
      ['Bing', 4, null],
      ['Google', 3, null],
    ]);
    const { status, body } = await app.api.send('GET', `${site.path}/breakdown/source?device=Mobile`);
    expect([status, body.error.message]).toEqual([400, expect.stringContaining('never counted together')]);
  });

  test('imported visitors are in no row, and the file says so too', async () => {
    const site = await blog();
    await site.importFile('date,views,visitors\n2025-01-10,40,10\n');
    const sources = await site.get(`breakdown/source?${YEAR}`);
    expect(sources).toMatchObject({ visitorDaysIsLowerBound: true, missedVisitorDays: 10, unlistedImportedViews: 40 });
    const file = String(await download(app, `${site.path}/breakdown/source?${YEAR}&format=csv`));
    expect(file.trim().split('\r\n')).toEqual([
      'name,views,group,visitorDays,visitorDaysIsLowerBound',
      'Google,6,search,5,true',
      'Bing,4,search,,true',
    ]);
  });

  test('an earlier version’s days have devices and no visitor-days, and its last day has some', async () => {
    const { body } = await upload(app, '/archives', releaseFiles('91cbd59').read('site.ndjson.gz'));
    const site = await app.api.get(`/sites/${body.id}`);
    const read = (route: string) => app.api.get(`/sites/${site.id}/${route}`);
    const past = await read(`breakdown/device?${YEAR}`);
    expect(past.totalViews).toBe((await read(`breakdown/os?${YEAR}`)).totalViews);
    expect(new Set(past.rows.map(({ visitorDays }) => visitorDays))).toEqual(new Set([null]));

    const today = 'from=2025-03-10&to=2025-03-10';
    const { visitorDays: earlier } = await read(`stats?${today}`);
    expect(earlier).toBeGreaterThan(0);
    await sendReport(app, site, source('V2EX'));
    const partDay = await read(`breakdown/source?${today}`);
    expect(partDay).toMatchObject({
      visitorDaysSince: '2025-03-10',
      visitorDaysIsLowerBound: true,
      missedVisitorDays: earlier,
    });
    expect(partDay.rows.filter(({ visitorDays }) => visitorDays !== null)).toMatchObject([
      { name: 'V2EX', visitorDays: 1 },
    ]);

    app.setTime('2025-03-11T12:00:00Z');
    await sendReport(app, site, source('V2EX'));
    expect(await read('breakdown/source?from=2025-03-11&to=2025-03-11')).toMatchObject({
      rows: [{ name: 'V2EX', visitorDays: 1 }],
      visitorDaysSince: '2025-03-10',
      visitorDaysIsLowerBound: false,
    });
  });

  test('an archive keeps visitor-days and the live view', async () => {
    const site = await blog();
    await sendReport(app, site, { page: '/guide/a', ...source('Bing') });
    const archive = await download(app, `${site.path}/archive`);
    const { body } = await upload(app, `/archives?id=copy-${database}`, archive);
    for (const route of [`breakdown/source?${YEAR}`, `breakdown/device?${YEAR}`, 'live']) {
      expect(await app.api.get(`/sites/${body.id}/${route}`), route).toEqual(await site.get(route));
    }
    expect((await site.get('live')).pages).toMatchObject([{ path: '/guide/a', views: 1 }]);
  });
});
