import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { addTo } from '@/lib/common/lists';
import { currentTables } from '@/lib/db/tables';
import { seededRandom, skewed } from '@/lib/demo/random';
import { hashPage } from '@/lib/protocol/page';
import { encodeReading } from '@/lib/protocol/reading';
import { encodeReport } from '@/lib/protocol/report';
import { encodeVitals } from '@/lib/protocol/vitals';
import { countInBulk } from '@/lib/sites/intake/bulk';
import { MAX_QUEUED } from '@/lib/sites/intake/group-commit';
import { MAX_INBOX_MESSAGES } from '@/lib/sites/intake/inbox-writer';
import { nameIntake } from '@/lib/sites/intake/name-intake';
import { MAX_EARLY_PAGES } from '@/lib/sites/intake/page-limit';
import { readingIntake } from '@/lib/sites/intake/reading-intake';
import { vitalsIntake } from '@/lib/sites/intake/vitals-intake';
import { MAX_BACKLOG_PAGES, MAX_BACKLOG_VIEWS, MIN_BUSY_MESSAGES } from '@/lib/sites/intake/write-sums';
import { rollUpSite } from '@/lib/sites/rollup/roll-up';
import { foldBacklogs } from '@/lib/sites/store/backlog';
import { sortInbox } from '@/lib/sites/store/inbox';
import { deleteSite } from '@/lib/sites/store/deletion';
import { DATABASES, openApp, type App } from '@/tests/support/app';
import { browserHeaders, reportOf } from '@/tests/support/reports';
import { addSite } from '@/tests/support/site-traffic';

const NOW = '2025-02-28T23:59:30Z';
const ENV = { FOOTFALL_RATE_LIMIT: '0' };

function reports(count: number) {
  const random = seededRandom(count);
  const hashes = [0, 2 ** 32 - 1, 0x2a0c975e, 7];
  return Array.from({ length: count }, () => {
    const status = 1 + skewed(random, 4);
    return reportOf({
      status,
      detail: [0, 1 + skewed(random, 255), 2 + skewed(random, 10), skewed(random, 2)][status - 1],
      pageHash: hashes[skewed(random, 4)],
      source: skewed(random, 9),
      os: skewed(random, 5),
      loadTime: skewed(random, 256),
    });
  });
}

const firstViews = (count = MIN_BUSY_MESSAGES, page = '/') => Array.from({ length: count }, () => reportOf({ page }));

function requestFor(site, body) {
  const header = (name) => browserHeaders(site)[name];
  return { params: { siteId: site.id }, query: '', address: '', viaTrustedProxy: false, header, body };
}

/** All in one commit. Resolves to the outcomes. */
function sendTogether(app: App, site, sent) {
  return Promise.all(sent.map((report) => app.runtime.sites.intake.takeView(requestFor(site, encodeReport(report)))));
}

function sendSums(app: App, site, kind, bodies) {
  return Promise.all(bodies.map((body) => app.runtime.sites.intake.takeSums(kind, requestFor(site, body))));
}

const readings = (count: number, pageHash = hashPage('/')) =>
  Array(count).fill(encodeReading({ pageHash, isFirst: true, isNowRead: false, seconds: 1_800, depth: 40 }));

describe.each(DATABASES)('the backlog on %s', (database) => {
  let app: App;
  beforeEach(async () => void (app = await openApp({ database, env: ENV, now: NOW })));
  afterEach(() => app.close());

  const backlogRows = async () =>
    (await app.db.prisma.facetBacklog.count()) + (await app.db.prisma.backlogInbox.count());
  const foldedViews = async ({ key }) =>
    Number((await app.db.prisma.siteTotal.findUniqueOrThrow({ where: { siteKey: key } })).views);
  const publicSite = (settings = {}) => addSite(app, { publicCounts: true, ...settings });
  const secondInstance = (env = {}) => openApp({ env: { ...app.env, ...env }, now: NOW });

  /** Every row of the site. Bulk counting knows no new pages. */
  async function rowsOf({ key }) {
    const tables = currentTables().filter(({ owner, name }) => owner === 'siteKey' && name !== 'SiteMeasure');
    const rows = tables.map(async ({ name, primaryKey }) => {
      const found = await app.db.query(
        `SELECT * FROM "${name}" WHERE "siteKey" = ${key} ORDER BY "${primaryKey.join('", "')}"`,
      );
      return [name, found.map((row) => ({ ...row, siteKey: 0, newPages: 0 }))];
    });
    return Object.fromEntries(await Promise.all(rows));
  }

  test('is not begun by a small commit', async () => {
    await sendTogether(app, await publicSite(), reports(MIN_BUSY_MESSAGES - 1));
    expect(await backlogRows()).toBe(0);
  });

  test('is folded once, by any number of instances, into what direct writing gives', async () => {
    const [site, twin] = [await publicSite(), await publicSite()];
    for (const [at, count] of [
      [NOW, 300],
      [NOW, 1],
      ['2025-03-01T00:00:05Z', 200],
    ] as const) {
      app.setTime(at);
      await sendTogether(app, site, reports(count));
      const timed = reports(count).map((report) => ({ report, time: Date.parse(at) }));
      await countInBulk(app.db, twin, timed, Date.parse(at));
    }
    expect(await foldedViews(site)).toBe(0);
    await Promise.all([foldBacklogs(app.db), foldBacklogs(app.db)]);
    expect(await rowsOf(site)).toEqual(await rowsOf(twin));
    expect((await app.db.prisma.siteDay.findFirst({ where: { siteKey: site.key } }))?.newPages).toBe(4);
  });

  test('is folded by a commit once it is long', async () => {
    const site = await publicSite();
    const total = MAX_BACKLOG_VIEWS + MAX_INBOX_MESSAGES;
    for (let sent = MAX_QUEUED; sent <= total; sent += MAX_QUEUED) {
      expect((await sendTogether(app, site, firstViews(MAX_QUEUED))).at(-1).counts.pagePv).toBe(sent);
    }
    expect(await foldedViews(site)).toBeGreaterThanOrEqual(MAX_BACKLOG_VIEWS);
    expect((await site.get('pages')).rows).toMatchObject([{ views: total }]);
  });

  test('is folded by a commit once it has many pages', async () => {
    const site = await publicSite();
    const pages = firstViews(MAX_BACKLOG_PAGES).map((report, pageHash) => ({ ...report, pageHash }));
    await sendTogether(app, site, pages.slice(1));
    await app.db.transaction(sortInbox);
    expect(await foldedViews(site)).toBe(0);
    await sendTogether(app, site, pages.slice(0, 1));
    expect([await foldedViews(site), await backlogRows()]).toEqual([MAX_BACKLOG_PAGES, 0]);
  });

  test('gives many sites their own counts, whatever sorts, folds or fails in between', async () => {
    const timeZones = ['UTC', 'Asia/Shanghai', 'America/New_York', 'Asia/Kathmandu'];
    const sites = await Promise.all(timeZones.map((timeZone) => publicSite({ timeZone })));
    const other = await secondInstance();
    const random = seededRandom(11);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const transaction = app.db.transaction;
    const events = [
      () => foldBacklogs(app.db),
      () => foldBacklogs(app.db, pick(sites).key),
      () => app.db.transaction(sortInbox),
      () => app.runtime.sites.directory.forget(pick(sites).id),
      async () => {
        const failing = (work) => transaction((sql) => work(sql).then(() => Promise.reject(new Error('No disk'))));
        vi.spyOn(app.db, 'transaction').mockImplementationOnce(failing);
        await expect(sendTogether(app, pick(sites), firstViews(20))).rejects.toThrow('No disk');
      },
    ];
    const sent = new Map();
    for (let round = 0; round < 120; round++) {
      for (const each of [app, other]) each.setTime(new Date(Date.parse(NOW) + round * 1_000).toISOString());
      if (random() < 0.3) await pick(events)();
      const instance = random() < 0.85 ? app : other;
      const visits = sites.filter(() => random() < 0.6).map((site) => ({ site, page: `/${skewed(random, 6)}` }));
      const send = async ({ site, page }) => {
        for (const { counts } of await sendTogether(instance, site, firstViews(pick([1, 9, 20]), page))) {
          for (const key of [site.id, site.id + page]) addTo(sent, key, 1);
          expect(counts).toMatchObject({ sitePv: sent.get(site.id), pagePv: sent.get(site.id + page) });
        }
      };
      await Promise.all(visits.map(send));
    }
    await other.close();
    await foldBacklogs(app.db);
    for (const site of sites) expect(await foldedViews(site)).toBe(sent.get(site.id));
  });

  test('holds reading and vitals too, and folds them into what lone messages give', async () => {
    const settings = { measureReading: true, measureVitals: true };
    const [site, twin] = [await publicSite(settings), await publicSite(settings)];
    const vitals = [100, 100, 130].map((lcp) => encodeVitals(hashPage('/'), { lcp, inp: 0, cls: 110 }));
    // Their seconds are more than one record holds.
    const sent = [
      [readingIntake, readings(40)],
      [vitalsIntake, vitals],
    ] as const;
    for (const report of firstViews()) await sendTogether(app, twin, [report]);
    for (const [kind, bodies] of sent) for (const body of bodies) await sendSums(app, twin, kind, [body]);
    expect(await backlogRows()).toBe(0);

    await sendTogether(app, site, firstViews());
    for (const [kind, bodies] of sent) await sendSums(app, site, kind, bodies);
    expect(await app.db.prisma.siteReadingDay.count({ where: { siteKey: site.key } })).toBe(0);
    await foldBacklogs(app.db);
    const rows = await rowsOf(site);
    expect(rows).toEqual(await rowsOf(twin));
    expect(rows).toMatchObject({
      PageReadingDay: [{ measuredViews: 40, seconds: 72_000, depth: 1_600 }],
      EarlyPage: [],
    });
  });

  test('is not begun without a view, whose fold no other instance could notice', async () => {
    const site = await publicSite({ measureReading: true });
    await sendSums(app, site, readingIntake, readings(20));
    expect(await backlogRows()).toBe(0);
    expect(await app.db.prisma.siteTotal.findUnique({ where: { siteKey: site.key } })).toMatchObject({
      firstDay: null,
    });
  });

  test('is folded once by a flood of reading about unknown pages, and keeps its counts', async () => {
    const site = await publicSite({ measureReading: true });
    await sendTogether(app, site, firstViews(20));
    const flood = Array.from({ length: MAX_EARLY_PAGES + 5 }, (_, hash) => readings(1, hash)).flat();
    await Promise.all([sendSums(app, site, readingIntake, flood), sendTogether(app, site, firstViews(20))]);
    expect((await sendTogether(app, site, firstViews(1)))[0].counts.sitePv).toBe(41);
    const folded = await foldedViews(site);
    await sendSums(app, site, readingIntake, readings(1, 9_999));
    expect([folded, await foldedViews(site)]).toEqual([20, 20]);
    expect(await site.get('stats')).toMatchObject({ views: 41 });
    expect(await app.db.prisma.pageReadingDay.count()).toBe(MAX_EARLY_PAGES + 1);
  });

  test('takes one row for a commit of many sites on SQLite', async () => {
    const sites = [await publicSite(), await publicSite(), await publicSite()];
    await Promise.all(sites.map((site) => app.runtime.sites.directory.find(site.id)));
    await Promise.all(sites.map((site) => sendTogether(app, site, firstViews())));
    expect(await backlogRows()).toBe(database === 'sqlite' ? 1 : 3);
  });

  test('folds an inbox as it is stored, also one restored into PostgreSQL, without the sites that are gone', async () => {
    const site = await publicSite();
    // Batch 7 on 28 February 2025 at 23:59, with 20 bytes of sums: three first views of the site and of "/".
    const row = (siteKey) =>
      `0${siteKey}00000007000000b34e0000170000007fb4ba0114000000feffffffffff010003005e970c2a000001000300`;
    await app.db.prisma.backlogInbox.create({ data: { id: 5, rows: Buffer.from(row(site.key) + row(9), 'hex') } });
    await foldBacklogs(app.db);
    expect(await site.get('stats')).toMatchObject({ views: 3, visitors: 3 });
    expect([(await site.get('live')).views, await backlogRows()]).toEqual([3, 0]);
  });

  test('hides no acknowledged report from the API, a counter or a badge', async () => {
    const site = await publicSite();
    await sendTogether(app, site, firstViews(20));
    expect(await (await app.fetch(`/s/${site.id}/counts`)).json()).toMatchObject({ sitePv: 20, pageUvToday: 20 });
    expect(await (await app.fetch(`/s/${site.id}/badge/pagePv.svg`)).text()).toContain('>20<');
    expect(await backlogRows()).toBe(1);
    expect(await site.get('stats')).toMatchObject({ views: 20, visitors: 20 });
  });

  test('gives each report its own count, over two instances, folds and midnight', async () => {
    const site = await publicSite();
    const other = await secondInstance();
    const random = seededRandom(5);
    const seen = [];
    for (let round = 0; round < 30; round++) {
      if (round === 20) for (const each of [app, other]) each.setTime('2025-03-01T00:00:05Z');
      if (random() < 0.2) await foldBacklogs(app.db);
      const page = `/${skewed(random, 3)}`;
      const outcomes = await sendTogether(
        random() < 0.5 ? app : other,
        site,
        firstViews(random() < 0.7 ? 20 : 2, page),
      );
      seen.push(...outcomes.map(({ counts }) => ({ page, isLater: round >= 20, counts })));
    }
    await other.close();
    seen.forEach(({ page, isLater, counts }, index) => {
      const soFar = seen.slice(0, index + 1);
      const today = soFar.filter((each) => each.isLater === isLater);
      const ofPage = (some) => some.filter((each) => each.page === page).length;
      const expected = {
        sitePv: soFar.length,
        siteUvToday: today.length,
        pageUv: ofPage(soFar),
        pagePvToday: ofPage(today),
      };
      expect(counts).toMatchObject(expected);
    });
  });

  test('holds the daily cap on new pages across instances', async () => {
    const site = await publicSite();
    const instances = [
      await secondInstance({ FOOTFALL_NEW_PAGES_PER_DAY: '30' }),
      await secondInstance({ FOOTFALL_NEW_PAGES_PER_DAY: '30' }),
    ];
    for (const [index, instance] of instances.entries()) {
      await sendTogether(
        instance,
        site,
        firstViews(20).map((report, page) => ({ ...report, pageHash: index * 100 + page })),
      );
      await instance.close();
    }
    expect(await site.get('pages')).toMatchObject({ totalRows: 30, otherPagesViews: 10 });
  });

  test('leaves a goal page its row when that cap is full', async () => {
    const site = await publicSite({ labels: ['event'], goalPages: [{ name: 'signup', path: '/thanks' }] });
    const capped = await secondInstance({ FOOTFALL_NEW_PAGES_PER_DAY: '1' });
    await sendTogether(
      capped,
      site,
      ['/a', '/b', '/thanks'].map((page) => reportOf({ page })),
    );
    await capped.close();
    expect(await site.get('pages')).toMatchObject({ totalRows: 2, otherPagesViews: 1 });
  });

  test('shows a new starting count at once', async () => {
    const site = await publicSite();
    await sendTogether(app, site, firstViews(20));
    await app.api.put(`${site.path}/starting-counts`, { views: 1_000, visitors: 0 });
    expect((await sendTogether(app, site, firstViews(1)))[0].counts.sitePv).toBe(1_021);
  });

  test('lets a page that is only in it be named', async () => {
    const site = await publicSite({ learnPaths: true });
    await sendTogether(app, site, firstViews(20, '/post'));
    const naming = await app.fetch(`/s/${site.id}/name`, {
      method: 'POST',
      headers: browserHeaders(site),
      body: '/post',
    });
    expect(await naming.json()).toEqual({ named: true });
    expect((await sendTogether(app, site, firstViews(1, '/post')))[0].wantName).toBe(false);
  });

  test('counts the other sites of a commit once where one has just been deleted', async () => {
    const [site, gone] = [await publicSite(), await publicSite()];
    await Promise.all([site, gone].map((each) => sendTogether(app, each, firstViews(10))));
    await deleteSite(app.db, gone);
    const [kept, refused] = await Promise.all([site, gone].map((each) => sendTogether(app, each, firstViews(10))));
    expect([kept.at(-1).counts.sitePv, refused[0].reason]).toEqual([20, 'unknown_site']);
    expect(await app.db.prisma.facetBacklog.count({ where: { siteKey: gone.key } })).toBe(0);
    expect((await site.get('stats')).views).toBe(20);
  });

  test('counts a view over the cap once where its commit is written again for a deleted site', async () => {
    const [site, gone] = [await publicSite(), await publicSite()];
    const capped = await secondInstance({ FOOTFALL_NEW_PAGES_PER_DAY: '1' });
    await Promise.all([site, gone].map((each) => sendTogether(capped, each, firstViews(1))));
    await deleteSite(app.db, gone);
    const [[kept]] = await Promise.all([site, gone].map((each) => sendTogether(capped, each, firstViews(1, '/over'))));
    await capped.close();
    expect(kept.counts).toMatchObject({ sitePv: 2, pagePv: 0 });
    expect(await site.get('pages')).toMatchObject({ totalRows: 1, otherPagesViews: 1 });
  });

  test('lets the pages of several sites be named in one commit', async () => {
    const sites = [await publicSite({ learnPaths: true }), await publicSite({ learnPaths: true })];
    await Promise.all(sites.map((site) => sendTogether(app, site, firstViews(20, '/post'))));
    const naming = sites.map((site) =>
      app.runtime.sites.intake.take(nameIntake, requestFor(site, Buffer.from('/post'))),
    );
    expect(await Promise.all(naming)).toEqual([true, true]);
  });

  test('folds a row of release 91cbd59, which holds facets only', async () => {
    const site = await publicSite();
    await site.count(NOW, { source: 2 });
    // Source 2 three times, for the site and for the page "/".
    const sums = Buffer.from('feffffffffff020103005e970c2a000002010300', 'hex');
    await app.db.prisma.facetBacklog.create({ data: { siteKey: site.key, batch: 1, day: 20_147, sums } });
    expect((await sendTogether(app, site, firstViews(1)))[0].counts.sitePv).toBe(2);
    expect((await site.get('breakdown/source')).rows).toMatchObject([{ name: 'Direct', views: 5 }]);
    expect((await site.get('pages?source=Direct')).rows).toMatchObject([{ views: 5 }]);
    expect([(await site.get('stats')).views, await backlogRows()]).toEqual([2, 0]);
  });

  test('is folded before a month is rolled up, and before a page is deleted', async () => {
    const site = await publicSite();
    await site.count(NOW);
    await sendTogether(app, site, firstViews(20));
    await rollUpSite(app.db, site, Date.parse('2025-03-10'));
    const hash = hashPage('/');
    expect(await app.db.prisma.pageMonth.findMany({ where: { hash } })).toHaveLength(1);
    expect((await site.get('pages?from=2025-02-01&to=2025-02-28')).rows).toMatchObject([{ views: 21 }]);

    await sendTogether(app, site, firstViews(20));
    await app.api.delete(`${site.path}/pages/2a0c975e`, { confirm: '2a0c975e' });
    expect((await site.get('pages?source=Direct')).rows).toEqual([]);
  });
});
