import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { DATABASES, openApp, type App } from '@/tests/support/app';
import { fixture, fixtureFiles, importingSite, zipOf } from '@/tests/support/imports';
import { listTables } from '@/tests/support/live-tables';

describe.each(DATABASES)('the kinds of file, on %s', (database) => {
  let app: App;
  beforeAll(async () => void (app = await openApp({ database })));
  afterAll(() => app.close());

  it('reads a full Plausible export', async () => {
    const site = await importingSite(app);
    const { summary } = await site.import(
      zipOf({ ...fixtureFiles('plausible'), '__MACOSX/._imported_pages.csv': '\0' }),
    );
    expect(summary).toMatchObject({ kind: 'plausible', ignoredFiles: ['imported_entry_pages_20250301_20250302.csv'] });
    expect(await site.days()).toEqual({ '2025-03-01': [100, 40], '2025-03-02': [60, 25] });
    expect(await site.pages()).toEqual({ '/': [130, 55], '/你好': [30, 19] });
    expect(await site.breakdown('source')).toEqual({ Other: 60, Google: 55, Direct: 30, X: 15 });
    expect(await site.breakdown('browser')).toEqual({ Chrome: 80, Safari: 60, Edge: 20 });
    expect(await site.breakdown('os')).toEqual({ Windows: 75, macOS: 60, Linux: 25 });
    expect(await site.read('stats')).toMatchObject({ views: 160, visitorDays: 65, visitors: 40 });
    expect(await site.counts()).toMatchObject({ sitePv: 160, siteUv: 40, pagePv: 130, pageUv: 55 });
  });

  it('reads a Plausible dashboard export without counting its pages twice, zipped or file by file', async () => {
    const files = fixtureFiles('plausible-dashboard');
    const [zipped, separate] = [await importingSite(app), await importingSite(app)];
    expect((await zipped.import(zipOf(files))).summary.kind).toBe('plausible-dashboard');
    await separate.import(files['visitors.csv']);
    await separate.import(files['pages.csv']);
    for (const site of [zipped, separate]) {
      expect(await site.days()).toEqual({ '2025-03-01': [100, 40], '2025-03-03': [60, 25] });
      expect(await site.counts('/about')).toMatchObject({ sitePv: 160, pagePv: 30, pageUv: 19 });
    }
  });

  it('sums an Umami export in the site’s zone, and keeps no session id', async () => {
    const site = await importingSite(app);
    const properties = 'session_id,url_path,event_name,data_key,created_at\nx,/,signup,plan,2025-03-01 02:03:00\n';
    const { summary } = await site.import(
      zipOf({ 'website_event.csv.gz': gzipSync(fixture('umami.csv')), 'event_data.csv': properties }),
    );
    expect(summary).toMatchObject({ kind: 'umami', skippedRows: [{ reason: 'event', rows: 1 }] });
    expect(await site.days()).toEqual({ '2025-03-01': [4, 2], '2025-03-02': [1, 1] });
    expect(await site.pages()).toEqual({ '/': [3, 2], '/?p=7': [1, 1], '/你好': [1, 1] });
    expect(await site.breakdown('source')).toMatchObject({ Google: 1, Direct: 1, ChatGPT: 1 });
    expect(await site.breakdown('browser')).toEqual({ Chrome: 3, Safari: 2 });
    for (const { name } of await listTables(app.db)) {
      expect(JSON.stringify(await app.db.query(`SELECT * FROM "${name}"`))).not.toContain('5e551011');
    }

    const inUtc = await importingSite(app, { timeZone: 'UTC' });
    await inUtc.import(fixture('umami.csv'));
    expect(await inUtc.days()).toEqual({ '2025-03-01': [5, 2] });
  });

  it('reads a gzipped GoatCounter export, without bots and events', async () => {
    const site = await importingSite(app);
    expect((await site.import(gzipSync(fixture('goatcounter.csv')))).summary.kind).toBe('goatcounter');
    expect(await site.days()).toEqual({ '2025-03-01': [3, 1], '2025-03-02': [1, 1] });
    expect(await site.pages()).toEqual({ '/': [1, 1], '/a': [3, 2] });
    expect(await site.breakdown('source')).toEqual({ Direct: 2, 'Hacker News': 1, Bing: 1 });
    expect(await site.breakdown('os')).toEqual({ Linux: 3, macOS: 1 });
  });

  it('adds Google Analytics totals to all-time counts, and to no day', async () => {
    const site = await importingSite(app);
    const laterTable = '\n# Start date: 20240101\n# End date: 20241231\nEvent name,Event count\nscroll,9000\n';
    const { summary } = await site.import(fixture('google-analytics.csv') + laterTable);
    expect(summary).toMatchObject({ kind: 'google-analytics', period: { from: '2024-01-01', to: '2024-12-31' } });
    expect(await site.days()).toEqual({});
    expect(await site.counts('/a')).toMatchObject({
      sitePv: 1534,
      siteUv: 0,
      pagePv: 334,
      pageUv: 280,
      sitePvToday: 0,
    });
  });

  it('reads a table of paths and views', async () => {
    const site = await importingSite(app);
    await site.import(fixture('page-totals.csv'));
    expect(await site.counts('/posts/caf%C3%A9')).toMatchObject({ sitePv: 16_521, pagePv: 1234 });
    expect(await site.counts('/about/')).toMatchObject({ pagePv: 87 });
  });

  it('does not add up the visitors of a day’s pages', async () => {
    const site = await importingSite(app);
    expect((await site.import(fixture('pages-by-day.csv'))).summary.notes).toEqual(['visitorsFromPages']);
    expect(await site.days()).toEqual({ '2025-02-27': [1300, 456], '2025-02-28': [980, 401] });
    expect(await site.pages()).toEqual({ '/你好': [1234, 456], '/关于': [980, 401], '/': [66, 60] });
  });

  it('counts a page whose name cannot be stored', async () => {
    const site = await importingSite(app);
    await site.import(`date,path,views\n2025-03-01,/a%00b,2\n2025-03-01,/${'x'.repeat(3000)},3\n`);
    expect(await site.days()).toEqual({ '2025-03-01': [5, 0] });
  });
});
