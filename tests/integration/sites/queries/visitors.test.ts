import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { formatDay, parseDay, type DayRange } from '@/lib/common/calendar';
import { BrowserStorage } from '@/lib/demo/browser-storage';
import { seededRandom, skewed } from '@/lib/demo/random';
import { MS_PER_DAY } from '@/lib/protocol/day';
import { countInBulk } from '@/lib/sites/intake/bulk';
import type { TimedReport } from '@/lib/sites/intake/view';
import { rollUpSite } from '@/lib/sites/rollup/roll-up';
import { recordVisit } from '@/lib/tracker/visit-state';
import { DATABASES, openApp, type App } from '@/tests/support/app';
import { reportOf } from '@/tests/support/reports';
import { addSite, type TestSite } from '@/tests/support/site-traffic';

const FIRST_DAY = parseDay('2024-01-10')!;
const DAYS = 400;

/** 400 browsers, from daily readers to ones that stay away for most of a year. Gives the days on which each came. */
function simulateBrowsers(seed: number, damageChance: number) {
  const random = seededRandom(seed);
  const reports: TimedReport[] = [];
  const visitDays = Array.from({ length: 400 }, () => {
    const storage = new BrowserStorage();
    const usualGap = [1, 3, 10, 40, 150, 400][Math.floor(random() * 6)]!;
    const days = [];
    let day = FIRST_DAY + Math.floor(random() ** 2 * DAYS);
    for (; day < FIRST_DAY + DAYS; day += 1 + Math.floor(random() * 2 * usualGap)) {
      if (days.length && random() < damageChance) storage.setItem('key1', 'damaged');
      days.push(day);
      for (let views = 1 + skewed(random, 3); views > 0; views--) {
        const pageHash = skewed(random, 20);
        const { status, detail } = recordVisit(() => storage, 'key', day, pageHash);
        reports.push({ report: reportOf({ status, detail, pageHash }), time: (day + 0.5) * MS_PER_DAY });
      }
    }
    return days;
  });
  const truth = ({ from, to }: DayRange) =>
    visitDays.filter((days) => days.some((day) => day >= from && day <= to)).length;
  return { reports: reports.sort((a, b) => a.time - b.time), truth };
}

const anyDay = fc.integer({ min: FIRST_DAY - 10, max: FIRST_DAY + DAYS + 10 });
const ranges = fc.tuple(anyDay, anyDay).map((ends) => ({ from: Math.min(...ends), to: Math.max(...ends) }));
const query = ({ from, to }: DayRange) => `from=${formatDay(from)}&to=${formatDay(to)}`;

describe.each(DATABASES)('visitors of a range on %s', (database) => {
  let app: App;
  beforeAll(async () => void (app = await openApp({ database })));
  afterAll(() => app.close());

  const visitors = async (site: TestSite, from: string, to: string) =>
    (await site.get(`stats?from=${from}&to=${to}`)).visitors;

  test.each([
    { storage: 'sound', damageChance: 0, rolledUp: false },
    { storage: 'sound', damageChance: 0, rolledUp: true },
    { storage: 'sometimes damaged', damageChance: 0.02, rolledUp: true },
  ])(
    'equal the truth over 400 days, with $storage storage, rolled up: $rolledUp',
    async ({ damageChance, rolledUp }) => {
      const site = await addSite(app);
      const { reports, truth } = simulateBrowsers(Number(rolledUp), damageChance);
      const now = (FIRST_DAY + DAYS) * MS_PER_DAY;
      app.setTime(now);
      await countInBulk(app.db, site, reports, now);
      if (rolledUp) await rollUpSite(app.db, site, now);
      let undecidedRanges = 0;

      await fc.assert(
        fc.asyncProperty(ranges, async (range) => {
          const stats = await site.get(`stats?${query(range)}`);
          expect(stats.visitors).toBeLessThanOrEqual(truth(range));
          expect(stats.visitors + stats.visitorsUndecided).toBeGreaterThanOrEqual(truth(range));
          if (stats.visitorsUndecided) undecidedRanges++;
          const isDecided = range.from <= FIRST_DAY || (!damageChance && range.to - range.from <= 254);
          if (isDecided) expect([stats.visitors, stats.visitorsUndecided]).toEqual([truth(range), 0]);
        }),
        { numRuns: 150 },
      );
      expect(undecidedRanges).toBeGreaterThan(0);

      for (const interval of damageChance ? [] : ['day', 'week', 'month']) {
        const { points, previous } = await site.get(`trend?from=2024-07-04&to=2025-01-20&interval=${interval}`);
        for (const { from, to, visitors } of [...points, ...previous]) {
          expect(visitors, `${from} to ${to}`).toBe(truth({ from: parseDay(from)!, to: parseDay(to)! }));
        }
      }
    },
  );

  test('one browser on 1, 2 and 9 March and another on 2 March', async () => {
    const site = await addSite(app);
    const [first, second] = [site.browser(), site.browser()];
    await first('2025-03-01T10:00Z');
    await first('2025-03-02T10:00Z');
    await second('2025-03-02T11:00Z');
    await first('2025-03-09T10:00Z');

    const stats = await site.get('stats?from=2025-03-01&to=2025-03-09');
    expect(stats).toMatchObject({ views: 4, visitors: 2, visitorsUndecided: 0, visitorDays: 4, newVisitors: 2 });
    expect(stats.days).toHaveLength(9);
    expect(stats.days.slice(1, 3)).toMatchObject([
      { date: '2025-03-02', views: 2, visitors: 2 },
      { date: '2025-03-03', views: 0, visitors: 0 },
    ]);
    expect(await visitors(site, '2025-03-02', '2025-03-09')).toBe(2);
    expect(await visitors(site, '2025-03-03', '2025-03-09')).toBe(1);
  });

  test('reloads and further pages add no visitor, and a second round of pages adds no page visitor', async () => {
    const site = await addSite(app);
    const view = site.browser();
    const pageVisitors = async () =>
      (await site.get('pages')).rows.map((row: { visitorDays: number }) => row.visitorDays);
    for (let page = 0; page < 30; page++) await view('2025-03-01T10:00Z', `/${page}`);
    const afterFirstRound = await pageVisitors();
    for (let page = 0; page < 30; page++) await view('2025-03-01T11:00Z', `/${page}`);
    expect(await site.get('stats')).toMatchObject({ views: 60, visitors: 1 });
    expect(await pageVisitors()).toEqual(afterFirstRound);
    expect(afterFirstRound).toHaveLength(30);
  });

  test('a return after exactly 256 days is a visitor, not a new one, and undecided only in ranges too long to tell', async () => {
    const site = await addSite(app);
    const view = site.browser();
    await view('2024-01-01T10:00Z');
    await view('2024-09-13T10:00Z');
    const upToIt = (from: string) => site.get(`stats?from=${from}&to=2024-09-13`);
    expect(await upToIt('2024-09-13')).toMatchObject({ visitors: 1, newVisitors: 0, visitorsUndecided: 0 });
    expect(await upToIt('2024-01-03')).toMatchObject({ visitors: 1, visitorsUndecided: 0 });
    expect(await upToIt('2024-01-02')).toMatchObject({ visitors: 1, visitorsUndecided: 1 });
    expect(await upToIt('2024-01-01')).toMatchObject({ visitors: 1, visitorsUndecided: 0 });
  });

  test('a range has at least the visitors of its largest day, when earlier reports were lost', async () => {
    const site = await addSite(app);
    await site.count('2025-01-01T10:00Z');
    await site.count('2025-03-05T10:00Z', { status: 2, detail: 1 }, 3);
    expect(await visitors(site, '2025-03-01', '2025-03-09')).toBe(3);
  });

  test('without the detail byte, later returns are undecided and longer ranges show visitor-days', async () => {
    const site = await addSite(app, { sendDetail: false });
    const view = site.browser();
    for (const day of [1, 2, 3, 4]) await view(`2025-03-0${day}T10:00Z`);
    const { current } = await site.get('headline?from=2025-03-02&to=2025-03-04');
    expect(current).toMatchObject({ basis: 'visitorDays', visitorDays: 3, visitors: 1, visitorsUndecided: 2 });
    expect((await site.get('headline?from=2025-03-02&to=2025-03-02')).current.basis).toBe('distinct');
    expect((await site.get('trend?interval=week')).basis).toBe('visitorDays');
  });
});
