import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { simulateBlog } from '@/lib/demo/blog-traffic';
import { formatHash, hashPage } from '@/lib/protocol/page';
import { schedulerFor } from '@/lib/server/jobs';
import { countInBulk } from '@/lib/sites/intake/bulk';
import { OTHER_PAGES } from '@/lib/sites/model/counters';
import { rollUpSite } from '@/lib/sites/rollup/roll-up';
import { DATABASES, openApp, type App } from '@/tests/support/app';
import { reportOf } from '@/tests/support/reports';
import { addSite } from '@/tests/support/site-traffic';

const NOW = Date.parse('2025-03-10T12:00:00Z');
const FEBRUARY = 'from=2025-02-01&to=2025-02-28';

describe.each(DATABASES)('monthly roll-ups on %s', (database) => {
  let app: App;
  beforeAll(async () => void (app = await openApp({ database })));
  afterAll(() => app.close());

  test('change no answer', async () => {
    const { db, runtime, setTime } = app;
    const { site } = await simulateBlog({
      db,
      intake: runtime.sites.intake,
      setTime,
      now: NOW,
      timeZone: 'Asia/Kolkata',
      days: 110,
    });
    const routes = [
      'stats?',
      'headline?',
      'trend?interval=month',
      'pages?',
      'pages?sourceGroup=ai',
      'breakdown/source?',
      'breakdown/os?page=2a0c975e',
      'timings?interval=month',
      'loyalty?',
      'trust?',
    ];
    const answers = () =>
      Promise.all(
        [FEBRUARY, 'from=2024-12-17', 'from=2025-01-01&to=2025-02-27'].flatMap((range) =>
          routes.map((route) => app.api.get(`/sites/${site.id}/${route}&${range}`)),
        ),
      );
    const rolledUp = await answers();
    expect(await db.prisma.rolledMonth.deleteMany({ where: { siteKey: site.key } })).toEqual({ count: 4 });
    expect(await answers()).toEqual(rolledUp);
  });

  test('are made by the job, used, set aside by a late write, and made again', async () => {
    const site = await addSite(app);
    const pageViews = async () => (await site.get(`pages?${FEBRUARY}`)).rows[0].views;
    await site.count('2025-02-10T10:00Z', {}, 2);
    await site.count('2025-03-01T10:00Z');
    await schedulerFor(app.runtime).runDue();
    // Only a query that reads the roll-up can see this.
    await app.db.prisma.pageMonth.updateMany({ where: { siteKey: site.key }, data: { views: 99 } });
    expect(await pageViews()).toBe(99);

    await site.count('2025-02-28T23:59Z');
    expect(await pageViews()).toBe(3);
    await Promise.all([rollUpSite(app.db, site, NOW), rollUpSite(app.db, site, NOW)]);
    expect(await app.db.prisma.rolledMonth.findMany({ where: { siteKey: site.key } })).toMatchObject([{ views: 3n }]);
    expect(await pageViews()).toBe(3);
  });

  test('keep each day’s views of a page by source, also those written late', async () => {
    const site = await addSite(app);
    const dates = ['2024-12-31', '2025-01-01', '2025-01-15', '2025-01-31', '2025-02-01', '2025-02-28', '2025-03-01'];
    const counted = dates.map((date, index) => ({ date, views: 2 ** index }));
    async function expectEveryRange() {
      for (const [from, to] of dates.flatMap((from, index) => dates.slice(index).map((to) => [from, to]))) {
        const inRange = counted.filter(({ date }) => date >= from && date <= to);
        const views = inRange.reduce((total, day) => total + day.views, 0);
        const range = `from=${from}&to=${to}`;
        expect((await site.get(`pages?${range}&source=Direct`)).rows, range).toMatchObject([{ views }]);
        expect((await site.get(`breakdown/source?${range}&page=2a0c975e`)).rows, range).toMatchObject([{ views }]);
      }
      expect((await site.get('pages?from=2025-01-02&to=2025-01-14&source=Direct')).rows).toEqual([]);
    }
    const rollUp = () => Promise.all([rollUpSite(app.db, site, NOW), rollUpSite(app.db, site, NOW)]);

    for (const { date, views } of counted) await site.count(`${date}T10:00Z`, {}, views);
    await rollUp();
    await expectEveryRange();
    await site.count('2025-01-15T10:00Z', {}, 200);
    counted.push({ date: '2025-01-15', views: 200 });
    await expectEveryRange();
    await rollUp();
    await expectEveryRange();
    expect(await app.db.prisma.pageFacetDay.count({ where: { siteKey: site.key } }), 'rows of the open month').toBe(3);
  });

  test('do not bring back a page that is deleted while they run', async () => {
    const site = await addSite(app);
    await site.count('2025-02-10T10:00Z', { page: '/a' });
    await site.count('2025-02-10T10:00Z', { page: '/b' });
    const hash = formatHash(hashPage('/a'));
    await Promise.all([rollUpSite(app.db, site, NOW), app.api.delete(`${site.path}/pages/${hash}`, { confirm: hash })]);
    expect((await site.get(`pages?${FEBRUARY}`)).totalRows).toBe(1);
    expect((await site.get(`pages?${FEBRUARY}&source=Direct`)).totalRows).toBe(1);
  });

  test('of a month that takes several steps hold every page, the lowest and highest hash included', async () => {
    const site = await addSite(app);
    const hashes = [OTHER_PAGES, 0, 2 ** 32 - 1, ...Array.from({ length: 6_000 }, (_, page) => hashPage(`/${page}`))];
    const time = Date.parse('2025-02-10T10:00Z');
    await countInBulk(
      app.db,
      site,
      hashes.map((pageHash) => ({ report: reportOf({ pageHash }), time })),
      NOW,
    );
    await rollUpSite(app.db, site, NOW);
    expect(await site.get(`pages?${FEBRUARY}&source=Direct&limit=1`)).toMatchObject({
      totalRows: 6_002,
      otherPagesViews: 1,
    });
  });
});
