import fc from 'fast-check';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { formatHash, hashPage } from '@/lib/protocol/page';
import { describeTotals } from '@/lib/server/cli/totals-report';
import { DATABASES, openApp, type App } from '@/tests/support/app';
import { fixture, fixtureFiles, importingSite, zipOf } from '@/tests/support/imports';
import { sendReport } from '@/tests/support/reports';

const PAGES = ['/', '/a', '/b'];

describe.each(DATABASES)('imported totals and typed counts, on %s', (database) => {
  let app: App;
  let site;
  beforeAll(async () => {
    app = await openApp({ database });
    app.setTime('2025-03-10T12:00:00Z');
  });
  afterAll(() => app.close());
  beforeEach(async () => void (site = await importingSite(app)));

  const typeSite = (views: number, visitors = 0) => app.api.put(`${site.base}/starting-counts`, { views, visitors });
  const typePage = (address: string, views: number, visitors = 0) =>
    app.api.put(`${site.base}/starting-counts/pages`, { address, views, visitors });
  const clearPage = (page: string) =>
    app.api.delete(`${site.base}/starting-counts/pages/${formatHash(hashPage(page))}`);
  const apply = ({ id }, body = {}) => app.api.post(`${site.base}/imports/${id}/apply`, body);

  it('takes a deleted page’s total out of the site’s counter at once, and not with a later import', async () => {
    await site.import('path,views\n/,100\n/a,20\n');
    await app.api.delete(`${site.base}/pages/${formatHash(hashPage('/a'))}`, { confirm: '/a' });
    expect((await site.counts()).sitePv).toBe(100);
    await site.import('date,views\n2025-03-01,5\n');
    expect((await site.counts()).sitePv).toBe(105);
  });

  it.each([
    ['page-totals.csv', 16_521],
    ['google-analytics.csv', 1534],
  ])('brings the totals of %s back when the site’s typed count is cleared', async (file, views) => {
    await site.import(fixture(file));
    await typeSite(100);
    expect(await site.counts()).toMatchObject({ sitePv: 100 });
    await typeSite(0);
    expect(await site.counts()).toMatchObject({ sitePv: views });
  });

  it('does so too where the count was typed first, or while the preview was open', async () => {
    await typeSite(100);
    const preview = await site.import(fixture('page-totals.csv'), 'preview=true');
    expect(preview).toMatchObject({ addToSite: false, summary: { totals: { typedSiteViews: 100 } } });
    await apply(preview, { addToSite: false });
    await typeSite(0);
    expect(await site.counts()).toMatchObject({ sitePv: 16_521 });

    const open = await site.import('path,views\n/new,9\n', 'preview=true');
    await typeSite(200);
    expect(await apply(open)).toMatchObject({ addToSite: false, summary: { totals: { typedSiteViews: 200 } } });
    expect(await site.counts()).toMatchObject({ sitePv: 200 });
    await typeSite(0);
    expect(await site.counts()).toMatchObject({ sitePv: 16_530 });
  });

  it('replaces a page’s total by its typed count, and views and visitors each by their own', async () => {
    await site.import('path,views,visitors\n/,15200,700\n');
    await typePage('/', 15_300);
    expect(await site.counts()).toMatchObject({ pagePv: 15_300, pageUv: 700, sitePv: 15_200 });
    await typePage('/', 0, 800);
    expect(await site.counts()).toMatchObject({ pagePv: 15_200, pageUv: 800 });
    await clearPage('/');
    expect(await site.counts()).toMatchObject({ pagePv: 15_200, pageUv: 700 });
  });

  it('says what a second file replaces', async () => {
    const first = await site.import(fixture('page-totals.csv'), 'fileName=old.csv');
    expect(first.summary.totals).toBeUndefined();
    await typePage('/new', 7);
    const { summary } = await site.import('path,views\n/,15300\n/new,5\n', 'preview=true');
    expect(summary.totals).toEqual({
      replacedPages: 1,
      replacedViews: 15_200,
      replacedSiteViews: 15_200,
      replacedFiles: ['old.csv'],
      newViews: 15_300,
      typedPages: 1,
      typedSiteViews: 0,
    });
    expect(describeTotals(summary.totals, false)).toEqual([
      'Page totals replaced: 1, from old.csv. Their 15200 views become 15300.',
      'Views that leave the site’s all-time count with them: 15200.',
      'Pages whose typed starting count is used in place of their total: 1.',
    ]);
  });

  it('warns where days and counts without dates may be the same views', async () => {
    const days = 'date,views\n2025-03-01,100\n';
    const pages = (period: string) => `# ${period}\nPage,Pageviews\n/,100\n`;
    const warnings = async (file: string) => (await site.import(file, 'preview=true')).summary.totals?.mayRepeat;
    await site.import(pages('20240101-20241231'));
    expect(await warnings(days)).toBeUndefined();
    const overlapping = await site.import(pages('20250101-20250305'));
    expect(await warnings(days)).toEqual(['totals']);
    await typeSite(500);
    expect(await warnings(days)).toEqual(['typed']);
    await typeSite(0);
    await site.undo(overlapping);

    await site.import(days);
    expect(await warnings(pages('20230101-20231231'))).toBeUndefined();
    const { totals } = (await site.import(pages('20250101-20250305'), 'preview=true')).summary;
    expect(describeTotals(totals, true)).toEqual([expect.stringContaining('--pages-only')]);
    expect(describeTotals(totals, false)).toEqual([]);
  });

  it('works that out again when the preview is applied', async () => {
    const preview = await site.import('path,views\n/,5\n', 'preview=true');
    const other = await site.import('path,views\n/,9\n');
    expect((await apply(preview)).summary.totals).toMatchObject({ replacedViews: 9, newViews: 5 });
    await site.undo(preview);
    const stale = await site.import('path,views\n/,5\n', 'preview=true');
    await site.undo(other);
    expect((await apply(stale)).summary.totals).toBeUndefined();
  });

  it('reports nothing for periods that do not meet, and reports totals that lapse with their days', async () => {
    const year = (name: string) => fixture('google-analytics.csv').toString().replaceAll('2024', name);
    await site.import(year('2023'));
    expect((await site.import(year('2024'))).summary.totals).toBeUndefined();

    site = await importingSite(app);
    await site.import(zipOf(fixtureFiles('plausible-dashboard')));
    const { summary } = await site.import('date,views\n2025-03-01,1\n2025-03-02,1\n2025-03-03,1\n');
    expect(summary.totals).toMatchObject({ replacedViews: 160, replacedSiteViews: 0, newViews: 0 });
  });

  it('ends by the rule when typing and importing run at once', async () => {
    await Promise.all([site.import('path,views\n/,900\n'), typeSite(100), typePage('/', 50)]);
    expect(await site.counts()).toMatchObject({ sitePv: 100, pagePv: 50 });
    await Promise.all([typeSite(0), clearPage('/'), site.import('path,views\n/a,1\n')]);
    expect(await site.counts()).toMatchObject({ sitePv: 901, pagePv: 900 });
  });

  it('gives what the rule says after any sequence of importing, undoing, typing and clearing', async () => {
    const page = fc.constantFrom(...PAGES);
    const count = fc.integer({ min: 1, max: 9999 });
    const typed = fc.oneof(fc.constant(0), count);
    const rows = fc.uniqueArray(fc.record({ page, views: count, visitors: count }), {
      minLength: 1,
      selector: (row) => row.page,
    });
    const step = fc.oneof(
      fc.record({ does: fc.constant('import'), rows, date: fc.constant(''), pagesOnly: fc.boolean() }),
      fc.record({ does: fc.constant('import'), rows, date: fc.constantFrom('', '2025-03-01', '2025-03-02') }),
      fc.record({ does: fc.constant('undo'), index: fc.nat(9) }),
      fc.record({ does: fc.constant('typeSite'), views: typed }),
      fc.record({ does: fc.constant('typePage'), page, views: typed, visitors: typed }),
      fc.record({ does: fc.constant('clearPage'), page }),
      fc.record({ does: fc.constant('view'), page }),
    );

    async function run(steps) {
      site = await importingSite(app);
      const imports = [];
      const views = [];
      const typedCounts = { site: { views: 0 } };
      for (const { does, ...given } of steps) {
        if (does === 'import') {
          const { date, pagesOnly } = given;
          const lines = given.rows.map((row) => [row.page, row.views, row.visitors, date].filter(Boolean).join());
          const file = [`path,views,visitors${date && ',date'}`, ...lines].join('\n');
          imports.push({ ...given, record: await site.import(file, pagesOnly ? 'addToSite=false' : '') });
        } else if (does === 'undo' && imports.length) {
          await site.undo(imports.splice(given.index % imports.length, 1)[0].record);
        } else if (does === 'typeSite') {
          await typeSite((typedCounts.site = given).views);
        } else if (does === 'typePage') {
          await typePage((typedCounts[given.page] = given).page, given.views, given.visitors);
        } else if (does === 'clearPage') {
          typedCounts[given.page] = undefined;
          await clearPage(given.page);
        } else if (does === 'view') {
          views.push(given.page);
          await sendReport(app, site, { page: given.page, status: 4 });
        }
        for (const path of PAGES)
          expect(await site.counts(path)).toMatchObject(byTheRule(imports, typedCounts, views, path));
      }
    }
    await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 14 }), run), { numRuns: 25 });
  }, 120_000);
});

/** Own counts, plus imported days, plus the typed count or else the latest total of each page. */
function byTheRule(imports, typed, ownViews: string[], path: string) {
  const total = (rows, metric: string) => rows.reduce((sum, row) => sum + row[metric], 0);
  const latestOfEachDay = new Map(imports.filter(({ date }) => date).map(({ date, rows }) => [date, rows]));
  const dated = [...latestOfEachDay.values()].flat();
  const latestOfEachPage = new Map(
    imports.flatMap(({ date, rows, pagesOnly }) => (date ? [] : rows.map((row) => [row.page, { ...row, pagesOnly }]))),
  );
  const undated = [...latestOfEachPage.values()];
  const isThisPage = ({ page }) => page === path;
  const ofPage = (metric: string) =>
    total(dated.filter(isThisPage), metric) + (typed[path]?.[metric] || total(undated.filter(isThisPage), metric));
  const forSite = undated.filter(({ pagesOnly }) => !pagesOnly);
  return {
    sitePv: ownViews.length + total(dated, 'views') + (typed.site.views || total(forSite, 'views')),
    pagePv: ownViews.filter((page) => page === path).length + ofPage('views'),
    pageUv: ofPage('visitors'),
  };
}
