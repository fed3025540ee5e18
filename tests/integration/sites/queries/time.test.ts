import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { DATABASES, openApp, type App } from '@/tests/support/app';
import { addSite } from '@/tests/support/site-traffic';

const column = (rows: Record<string, unknown>[], name: string) => rows.map((row) => row[name]);

describe.each(DATABASES)('days, hours and comparisons on %s', (database) => {
  let app: App;
  beforeAll(async () => void (app = await openApp({ database })));
  afterAll(() => app.close());

  test('midnight is the site’s', async () => {
    const site = await addSite(app, { timeZone: 'Asia/Shanghai' });
    const view = site.browser();
    await view('2025-03-01T15:50Z');
    await view('2025-03-01T16:10Z');
    expect(column((await site.get('stats?from=2025-03-01&to=2025-03-02')).days, 'visitors')).toEqual([1, 1]);
  });

  test('a view at 17:00Z on 15 November is on the 16th in every panel at UTC+8', async () => {
    const site = await addSite(app, { timeZone: 'Asia/Shanghai' });
    await site.count('2025-11-15T17:00Z', { loadTime: 150 });
    for (const [date, views] of [
      ['2025-11-15', 0],
      ['2025-11-16', 1],
    ] as const) {
      const on = (route: string) => site.get(`${route}?from=${date}&to=${date}`);
      expect([
        (await on('stats')).views,
        (await on('headline')).current.views,
        (await on('trend')).points[1].views,
        (await on('pages')).rows.length,
        (await on('breakdown/os')).totalViews,
        (await on('timings')).loadTime.samples,
        (await on('loyalty')).newVisitors,
        (await on('trust')).views,
      ]).toEqual(Array(8).fill(views));
    }
  });

  test('days have 23 and 25 hours where the clocks change', async () => {
    const site = await addSite(app, { timeZone: 'America/Toronto' });
    await site.count('2024-03-11T03:30Z');
    await site.count('2024-11-04T04:30Z');
    expect((await site.get('trend?from=2024-03-09&to=2024-03-12')).points).toHaveLength(4);
    const short = await site.get('trend?from=2024-03-10&to=2024-03-10');
    expect(column(short.points, 'views')).toEqual([...Array(22).fill(0), 1]);
    expect(short.points[22].startsAt).toBe(Date.parse('2024-03-11T03:00Z'));
    const long = await site.get('trend?from=2024-11-03&to=2024-11-03');
    expect(column(long.points, 'views')).toEqual([...Array(24).fill(0), 1]);
  });

  test('steady traffic shows no drop while today is unfinished', async () => {
    const site = await addSite(app);
    const now = Date.parse('2025-03-10T09:15Z');
    await site.count('2025-01-01T00:00Z');
    for (let time = Date.parse('2025-03-05T00:05Z'); time < now; time += 900_000) {
      await site.count(new Date(time).toISOString(), time % 1_800_000 < 900_000 ? { status: 2, detail: 30 } : {});
    }
    app.setTime(now);
    for (const range of [
      'from=2025-03-10',
      'from=2025-03-09',
      'from=2025-03-09&to=2025-03-12',
      'from=2025-03-10&page=2a0c975e',
    ]) {
      const { current, previous, unfinished } = await site.get(`headline?${range}`);
      expect(unfinished).toBe(true);
      expect(previous.views, range).toBe(current.views);
      expect(Math.abs(previous.visitors - current.visitors), range).toBeLessThanOrEqual(1);
    }
    expect(await site.get('headline?from=2025-03-09&to=2025-03-09')).toMatchObject({
      unfinished: false,
      current: { views: 96, newVisitors: 48, returningVisitors: 48 },
      previous: { from: '2025-03-08', views: 96 },
    });
    const { points } = await site.get('trend?from=2025-03-10');
    expect(column(points.slice(8, 11), 'state')).toEqual(['past', 'unfinished', 'future']);
  });

  test('a month or year so far is compared with the same dates of the one before', async () => {
    const site = await addSite(app);
    await site.count('2024-01-05T08:00Z', {}, 7);
    await site.count('2025-02-01T08:00Z', {}, 1);
    await site.count('2025-02-10T08:00Z', {}, 2);
    await site.count('2025-02-10T20:00Z', {}, 4);
    await site.count('2025-02-28T20:00Z', {}, 8);
    app.setTime('2025-03-10T12:00Z');
    expect(await site.get('headline?from=2025-03-01&monthsBack=1')).toMatchObject({
      previous: { from: '2025-02-01', to: '2025-02-10', views: 3 },
      previousIsCut: true,
    });
    const year = await site.get('trend?from=2025-01-01&monthsBack=12&interval=month');
    expect(year.previous.map(({ from, to, views }) => [from, to, views])).toEqual([
      ['2024-01-01', '2024-01-31', 7],
      ['2024-02-01', '2024-02-29', 0],
      ['2024-03-01', '2024-03-10', 0],
    ]);

    app.setTime('2025-03-30T12:00Z');
    expect(await site.get('headline?from=2025-03-01&monthsBack=1')).toMatchObject({
      previous: { to: '2025-02-28', views: 15 },
      previousIsCut: false,
    });
    const { previous } = await site.get('trend?from=2025-03-01&monthsBack=1');
    expect([previous.length, previous[0].views, previous[27].views]).toEqual([28, 1, 8]);
  });

  test('weeks start on Monday, and the first and last point are clipped to the range', async () => {
    const site = await addSite(app);
    const { points, previous } = await site.get('trend?from=2025-02-26&to=2025-03-11&interval=week');
    expect(column(points, 'from')).toEqual(['2025-02-26', '2025-03-03', '2025-03-10']);
    expect(points[2].to).toBe('2025-03-11');
    expect(column(previous, 'from')).toEqual(['2025-02-12', '2025-02-17', '2025-02-24']);
  });

  test('a single filtered day, which has no hours, comes with the days before it', async () => {
    const site = await addSite(app);
    await site.count('2025-03-09T10:00Z', { source: 3 }, 2);
    const trend = await site.get('trend?from=2025-03-10&to=2025-03-10&source=Google');
    expect(trend).toMatchObject({
      interval: 'day',
      widened: true,
      basis: 'none',
      from: '2025-02-25',
      to: '2025-03-10',
    });
    expect(column(trend.points.slice(-2), 'views')).toEqual([2, 0]);
  });

  test.each([
    ['from=2025-03-02&to=2025-03-01', 'from'],
    ['from=2025-02-30', 'from'],
    ['from=1990-01-01&to=2025-01-01', 'longer than'],
    ['from=0000-01-01&to=0000-03-01', '1900'],
    ['interval=year', 'interval'],
    ['monthsBack=0', 'monthsBack'],
    ['page=/about', 'page'],
    ['source=AltaVista', 'must be one of'],
    ['source=Google&os=iOS', 'not both'],
  ])('%s is refused with its cause', async (query, cause) => {
    const { status, body } = await app.api.send('GET', `${(await addSite(app)).path}/trend?${query}`);
    expect([status, body.error.message]).toEqual([400, expect.stringContaining(cause)]);
  });

  test.each(['from=1900-01-01&to=1900-01-01', 'from=9999-12-31&to=9999-12-31', 'from=2006-01-01&to=2025-12-31'])(
    'every query answers for %s',
    async (query) => {
      const site = await addSite(app);
      for (const route of ['stats', 'headline', 'trend', 'pages', 'timings', 'loyalty', 'trust']) {
        expect((await app.api.send('GET', `${site.path}/${route}?${query}`)).status).toBe(200);
      }
    },
  );
});
