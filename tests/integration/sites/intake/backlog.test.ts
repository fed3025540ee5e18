import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { seededRandom, skewed } from '@/lib/demo/random';
import { foldBacklogs } from '@/lib/sites/store/backlog';
import { HEAVY_LOAD_VIEWS, MIN_DEFERRED_VIEWS } from '@/lib/sites/intake/backlog-keeper';
import { countInBulk } from '@/lib/sites/intake/bulk';
import { createViewWriter } from '@/lib/sites/intake/view-writer';
import { rollUpSite } from '@/lib/sites/rollup/roll-up';
import { createSite } from '@/lib/sites/store/records';
import { encodeReport } from '@/lib/protocol/report';
import { DATABASES, openApp, type App } from '@/tests/support/app';
import { browserHeaders, reportOf } from '@/tests/support/reports';

const FEBRUARY = Date.parse('2025-02-28T12:00:00Z');

function reports(count: number) {
  const random = seededRandom(count);
  const hashes = [0, 2 ** 32 - 1, 0x2a0c975e, 7];
  return Array.from({ length: count }, () =>
    reportOf({
      status: 2,
      detail: 1 + skewed(random, 255),
      pageHash: hashes[skewed(random, 4)],
      source: skewed(random, 9),
      os: skewed(random, 5),
      loadTime: skewed(random, 256),
    }),
  );
}

describe.each(DATABASES)('the backlog of histograms on %s', (database) => {
  let app: App;
  beforeEach(async () => void (app = await openApp({ database, env: { FOOTFALL_RATE_LIMIT: '0' } })));
  afterEach(() => app.close());

  const addSite = () => createSite(app.db, { domain: 'example.com', timeZone: 'UTC' }, FEBRUARY);
  const backlogRows = () => app.db.prisma.facetBacklog.count();
  const histogramsOf = ({ key }) =>
    Promise.all(
      [
        ['SiteFacetDay', '"facet", "day", "code", "count"'],
        ['PageFacetDay', '"day", "hash", "facet", "code", "views"'],
        ['PageMinute', '"minute", "hash", "views"'],
        ['SourceMinute', '"minute", "code", "views"'],
      ].map(([table, columns]) =>
        app.db.query(`SELECT ${columns} FROM "${table}" WHERE "siteKey" = ${key} ORDER BY ${columns}`),
      ),
    );
  async function writtenDirectly(sent, time: number) {
    const site = await addSite();
    await countInBulk(
      app.db,
      site,
      sent.map((report) => ({ report, time })),
      time,
    );
    return histogramsOf(site);
  }
  /** As a server that was killed before it could fold leaves them. */
  async function leaveInBacklog(site, sent) {
    const write = createViewWriter(20_000, { defers: () => true } as never);
    await app.db.transaction((sql) =>
      write(
        sql,
        sent.map((report) => ({ site, report, time: FEBRUARY })),
      ),
    );
  }

  test.each([MIN_DEFERRED_VIEWS - 1, HEAVY_LOAD_VIEWS])('is empty once a burst of %d has settled', async (count) => {
    const site = await addSite();
    const { intake } = app.runtime.sites;
    const headers = browserHeaders(site);
    const request = { params: { siteId: site.id }, query: '', address: '', viaTrustedProxy: false };
    const send = (report) =>
      intake.takeView({ ...request, header: (name) => headers[name], body: encodeReport(report) });
    const sent = reports(count);
    for (let round = 0; round < 3; round++) await Promise.all(sent.map(send));
    await intake.waitForFold();
    expect(await backlogRows()).toBe(0);
    expect(await histogramsOf(site)).toEqual(await writtenDirectly([...sent, ...sent, ...sent], app.runtime.clock()));
  });

  test('is folded once, by any number of instances, into what direct writing gives', async () => {
    const site = await addSite();
    const [first, second] = [reports(300), reports(200)];
    await leaveInBacklog(site, first);
    await leaveInBacklog(site, second);
    expect([await backlogRows(), await histogramsOf(site)]).toEqual([4, [[], [], [], []]]);
    await Promise.all([foldBacklogs(app.db), foldBacklogs(app.db)]);
    expect(await histogramsOf(site)).toEqual(await writtenDirectly([...first, ...second], FEBRUARY));
  });

  test('is folded before a month is rolled up, and before a page is deleted', async () => {
    const site = await addSite();
    const get = (path: string) => app.api.get(`/sites/${site.id}/${path}&from=2025-02-01&to=2025-02-28`);
    await leaveInBacklog(site, [reportOf(), reportOf()]);
    await rollUpSite(app.db, site, app.runtime.clock());
    expect((await get('breakdown/source?')).rows).toMatchObject([{ name: 'Direct', views: 2 }]);

    await leaveInBacklog(site, [reportOf()]);
    await app.api.delete(`/sites/${site.id}/pages/2a0c975e`, { confirm: '2a0c975e' });
    await foldBacklogs(app.db);
    expect((await get('pages?source=Direct')).rows).toEqual([]);
  });
});
