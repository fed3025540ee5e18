import { afterAll, beforeAll, beforeEach, describe, expect, it, vi } from 'vitest';
import { StoreError } from '@/lib/common/errors';
import { StoredFile, withFile } from '@/lib/transfer/files/stored-file';
import { transferJob } from '@/lib/transfer/housekeeping';
import { importFile } from '@/lib/transfer/import/imports';
import { requireSite } from '@/lib/sites/store/records';
import { DATABASES, openApp, type App } from '@/tests/support/app';
import { download, fixture, fixtureFiles, importingSite, upload, zipOf } from '@/tests/support/imports';
import { sendReport } from '@/tests/support/reports';

const NOW = '2025-03-10T12:00:00Z';
const FIRST = 'date,path,views,visitors\n2025-03-01,/a,10,4\n2025-03-02,/a,20,5\n';
const SECOND = 'date,path,views,visitors\n2025-03-02,/b,7,6\n2025-03-03,/b,1,1\n';

describe.each(DATABASES)('importing, on %s', (database) => {
  let app: App;
  let site;
  beforeAll(async () => void (app = await openApp({ database })));
  afterAll(() => app.close());
  beforeEach(async () => {
    app.setTime(NOW);
    site = await importingSite(app);
  });

  async function countOn(date: string, views: number) {
    app.setTime(`${date}T04:00:00Z`);
    await Promise.all(Array.from({ length: views }, () => sendReport(app, site, { status: 4 })));
    app.setTime(NOW);
  }

  /** Rows that no applied import accounts for. */
  async function strayRows() {
    const stray = `WHERE "importKey" NOT IN (SELECT "key" FROM "Import" WHERE "state" = 'applied')`;
    const tables = ['ImportDay', 'ImportPage', 'ImportPageDay', 'ImportFacetDay'];
    return (await Promise.all(tables.map((table) => app.db.query(`SELECT 1 FROM "${table}" ${stray}`)))).flat().length;
  }

  it('applies nothing where a preview is asked for under a name that the route does not have', async () => {
    const { status, body } = await site.send(FIRST, 'dryRun=true');
    expect([status, body.error.message]).toEqual([400, expect.stringContaining('dryRun')]);
    expect(await site.days()).toEqual({});

    const archive = await download(app, `${site.base}/archive`);
    expect((await upload(app, '/archives?id=copy&preview=true', archive)).status).toBe(400);
    expect((await app.api.get('/sites')).rows.map(({ id }) => id)).not.toContain('copy');
  });

  it('goes on from typed starting counts', async () => {
    await app.api.put(`${site.base}/starting-counts`, { views: 1000, visitors: 400 });
    const typed = await app.api.put(`${site.base}/starting-counts/pages`, {
      address: 'example.com/a/',
      views: 50,
      visitors: 9,
    });
    expect(typed).toEqual({
      views: 1000,
      visitors: 400,
      rows: [{ hash: '70d2182d', path: '/a', views: 50, visitors: 9 }],
    });
    expect((await sendReport(app, site, { page: '/a' })).body).toMatchObject({
      sitePv: 1001,
      siteUv: 401,
      pagePv: 51,
      pageUv: 10,
    });

    await site.undo(await site.import(FIRST));
    expect(await site.counts('/a')).toMatchObject({ sitePv: 1001, pagePv: 51 });
    await app.api.delete(`${site.base}/starting-counts/pages/70d2182d`);
    expect(await site.counts('/a')).toMatchObject({ pagePv: 1 });
    expect((await app.api.send('PUT', `${site.base}/starting-counts`, { views: -1, visitors: 0 })).status).toBe(400);
  });

  it('counts imported days in comparisons, as visitor-days, and marks them', async () => {
    await site.import('date,views,visitors\n2025-01-05,3000,900\n2025-01-06,550,200\n');
    await countOn('2025-01-20', 550);
    await site.import('date,views\n2025-02-10,2900\n');
    const { current, previous } = await site.read('headline', 'from=2025-02-01&to=2025-02-28');
    expect(Math.round((current.views / previous.views - 1) * 100)).toBe(-29);
    expect(previous).toMatchObject({ basis: 'visitorDays', visitorDays: 1100 });
    const { points } = await site.read('trend', 'from=2025-01-04&to=2025-01-06&interval=day');
    expect(points.map((point) => Boolean(point.imported))).toEqual([false, true, true]);
  });

  it('counts the same file once', async () => {
    for (const file of [FIRST, FIRST, fixture('page-totals.csv'), fixture('page-totals.csv')]) await site.import(file);
    expect(await site.days()).toEqual({ '2025-03-01': [10, 4], '2025-03-02': [20, 5] });
    expect(await site.counts('/a')).toMatchObject({ sitePv: 30 + 16_521, pagePv: 30 });
    expect(await site.counts('/')).toMatchObject({ pagePv: 15_200 });
  });

  it('replaces days with a later import, and brings them back when that is undone', async () => {
    const first = await site.import(FIRST);
    const second = await site.import(SECOND);
    expect(second.summary).toMatchObject({ importedDays: 2, replacedDays: 1 });
    expect(await site.pages()).toEqual({ '/a': [10, 4], '/b': [8, 7] });
    expect(await site.counts('/a')).toMatchObject({ sitePv: 18, pagePv: 10 });

    expect(await site.undo(second)).toMatchObject({ state: 'undone' });
    expect(await site.days()).toEqual({ '2025-03-01': [10, 4], '2025-03-02': [20, 5] });
    expect(await site.counts('/b')).toMatchObject({ sitePv: 30, pagePv: 0 });

    await site.import(SECOND);
    await site.undo(first);
    await site.undo(first);
    expect(await site.days()).toEqual({ '2025-03-02': [7, 6], '2025-03-03': [1, 1] });
    expect((await site.read('imports')).rows.map(({ state }) => state)).toEqual(['applied', 'undone', 'undone']);
    expect(await strayRows()).toBe(0);
  });

  it('lets own counts stand, and names the days skipped', async () => {
    await countOn('2025-03-02', 3);
    expect((await site.import(FIRST)).summary).toMatchObject({ skippedDays: ['2025-03-02'], importedViews: 10 });
    expect(await site.days()).toEqual({ '2025-03-01': [10, 4], '2025-03-02': [3, 0] });
    expect(await site.counts('/a')).toMatchObject({ sitePv: 13, pagePv: 10 });
  });

  it('adds totals of periods that do not meet, and replaces others', async () => {
    const year = (name: string) => fixture('google-analytics.csv').toString().replaceAll('2024', name);
    await site.import(year('2023'));
    await site.import(year('2024'));
    expect(await site.counts()).toMatchObject({ sitePv: 2 * 1534, pagePv: 2400 });
    const later = await site.import('path,views\n/,5000\n');
    expect(await site.counts()).toMatchObject({ sitePv: 5000 + 2 * 334, pagePv: 5000 });
    await site.undo(later);
    expect(await site.counts()).toMatchObject({ pagePv: 2400 });
  });

  it('does not add page totals to a site that has a typed total, unless asked', async () => {
    await app.api.put(`${site.base}/starting-counts`, { views: 1000, visitors: 0 });
    await site.import('path,views\n/,900\n');
    expect(await site.counts()).toMatchObject({ sitePv: 1000, pagePv: 900 });
    await site.import('path,views\n/,900\n', 'addToSite=true');
    expect(await site.counts()).toMatchObject({ sitePv: 1900, pagePv: 900 });
  });

  it('counts those views once too where the totals came first', async () => {
    const { 'pages.csv': pages, 'visitors.csv': visitors } = fixtureFiles('plausible-dashboard');
    await site.import(pages);
    const days = await site.import(visitors);
    expect(await site.counts()).toMatchObject({ sitePv: 160, pagePv: 130 });
    await site.undo(days);
    expect(await site.counts()).toMatchObject({ sitePv: 160, pagePv: 130 });

    const typed = await importingSite(app);
    await typed.import('path,views\n/,900\n');
    await app.api.put(`${typed.base}/starting-counts`, { views: 1000, visitors: 400 });
    expect(await typed.counts()).toMatchObject({ sitePv: 1000, siteUv: 400, pagePv: 900 });
    await typed.import('path,views\n/,900\n', 'addToSite=true');
    await app.api.put(`${typed.base}/starting-counts`, { views: 1001, visitors: 400 });
    expect(await typed.counts()).toMatchObject({ sitePv: 1901 });
  });

  it('drops a dashboard export’s page totals once all its days are replaced', async () => {
    await site.import(zipOf(fixtureFiles('plausible-dashboard')));
    await site.import('date,path,views\n2025-03-01,/,1\n2025-03-02,/,1\n2025-03-03,/,1\n');
    expect(await site.counts()).toMatchObject({ sitePv: 3, pagePv: 3 });
  });

  it('changes nothing until a preview is applied, and then looks at the site again', async () => {
    const [preview, dropped] = [await site.import(FIRST, 'preview=true'), await site.import(SECOND, 'preview=true')];
    expect(preview).toMatchObject({
      state: 'preview',
      summary: { views: 30, skippedDays: [], topPages: [{ path: '/a', views: 30 }] },
    });
    expect([await site.days(), (await site.counts()).sitePv]).toEqual([{}, 0]);

    await site.undo(dropped);
    await countOn('2025-03-01', 1);
    const apply = () => app.api.send('POST', `${site.base}/imports/${preview.id}/apply`);
    expect((await apply()).body).toMatchObject({ state: 'applied', summary: { skippedDays: ['2025-03-01'] } });
    expect((await apply()).status).toBe(409);
    expect((await site.read('imports')).rows).toHaveLength(1);
    expect(await strayRows()).toBe(0);
    const other = await importingSite(app);
    expect((await app.api.send('DELETE', `${other.base}/imports/${preview.id}`)).status).toBe(404);
  });

  it('ends with one whole import in force when several run at once', async () => {
    const files = [1, 2, 3].map((n) => `date,path,views\n2025-03-01,/p${n},${n}\n2025-03-02,/p${n},${n}\n`);
    await Promise.all(files.map((file) => site.import(file)));
    const [[path, [views]], ...others] = Object.entries(await site.pages()) as [string, number[]][];
    expect(others).toEqual([]);
    expect(await site.counts(path)).toMatchObject({ sitePv: views, pagePv: views });
  });

  it('is all or nothing wherever the store stops, once the job has tidied up', async () => {
    const outcomes = new Set();
    for (let allowed = 1, hasFailed = true; hasFailed; allowed++) {
      app.setTime(NOW);
      site = await importingSite(app);
      let calls = 0;
      const transaction = (work, options) =>
        ++calls > allowed
          ? Promise.reject(new StoreError('database', 'nothing-written', null))
          : app.db.transaction(work, options);
      const context = { ...app.runtime, db: Object.assign(Object.create(app.db), { transaction }) };
      const record = await requireSite(app.db, site.id);
      const file = StoredFile.spool([zipOf(fixtureFiles('plausible'))]);
      const isApplied = await withFile(file, (opened) => importFile(context, record, opened)).then(
        Boolean,
        () => false,
      );
      hasFailed = calls > allowed;
      expect((await site.read('stats')).views).toBe(isApplied ? 160 : 0);

      app.setTime('2025-03-12T12:00:00Z');
      await transferJob(app.runtime).run();
      expect(await site.counts()).toMatchObject(isApplied ? { sitePv: 160, pagePv: 130 } : { sitePv: 0, pagePv: 0 });
      expect(Object.keys(await site.pages())).toEqual(isApplied ? ['/', '/你好'] : []);
      expect((await site.read('imports')).rows).toHaveLength(Number(isApplied));
      expect(await strayRows()).toBe(0);
      outcomes.add(isApplied);
    }
    expect(outcomes.size).toBe(2);
  });

  it('shows progress, and can be cancelled while it reads', async () => {
    const rows = Array.from({ length: 30_000 }, (_, index) => `2025-03-01,/p${index},1\n`);
    const reply = site.send(`date,path,views\n${rows.join('')}`);
    const reading = await vi.waitUntil(
      async () => (await site.read('imports')).rows.find(({ percent }) => percent > 0),
      {
        timeout: 30_000,
        interval: 5,
      },
    );
    expect(reading).toMatchObject({ state: 'reading', summary: null });
    await site.undo(reading);
    expect((await reply).body.error.code).toBe('import_cancelled');
    expect([await site.days(), await strayRows()]).toEqual([{}, 0]);
  });
});
