/** Release 91cbd59 added typed counts to imported totals. What its counters showed must stay. */
import { describe, expect, it, onTestFinished } from 'vitest';
import { transferJob } from '@/lib/transfer/housekeeping';
import { DATABASES, openApp } from '@/tests/support/app';
import { dumpLines, dumpOf } from '@/tests/support/dumps';
import { upload } from '@/tests/support/imports';
import { KEPT_AT, releaseFiles } from '@/tests/support/releases/kept';

/** Its site has 4 own views, 2,374 on imported days, 1,534 in totals and 1,000 typed. `/` has 2, 130 and 1,200. */
const ARCHIVE = releaseFiles('91cbd59').read('site.ndjson.gz');

/** `edit` gets the rows of a table as objects. */
function withRows(file: Uint8Array, table: string, edit: (rows) => void) {
  const lines = dumpLines(file);
  const start = lines.findIndex((line) => line.table === table);
  const end = lines.findIndex((line, index) => index > start && !Array.isArray(line));
  const { columns } = lines[start];
  const rows = lines
    .slice(start + 1, end)
    .map((cells) => Object.fromEntries(columns.map((name, at) => [name, cells[at]])));
  edit(rows);
  return dumpOf(lines.toSpliced(start + 1, rows.length, ...rows.map(Object.values)));
}

describe.each(DATABASES)('a site of release 91cbd59, on %s', (database) => {
  async function open(archive: Uint8Array) {
    const app = await openApp({ database });
    onTestFinished(() => app.close());
    app.setTime(KEPT_AT);
    const { id } = (await upload(app, '/archives', archive)).body;
    const base = `/sites/${id}`;
    return {
      app,
      base,
      counts: async () => (await app.fetch(`/s/${id}/counts?path=/`)).json(),
      typeSite: (views: number) => app.api.patch(`${base}/starting-counts`, { views }),
      typeHome: (views: number) => app.api.put(`${base}/starting-counts/pages`, { address: '/', views }),
    };
  }

  it('keeps typed counts on top of totals, also through a recount, until they are cleared', async () => {
    const { app, base, counts, typeSite, typeHome } = await open(
      withRows(ARCHIVE, 'PageCarried', ([home]) => Object.assign(home, { startViews: 5000, startVisitors: 60 })),
    );
    const released = { sitePv: 4912, siteUv: 858, pagePv: 6332, pageUv: 817 };
    expect(await counts()).toMatchObject(released);
    const parts = { own: 2, importedDays: 130, importedTotals: 1200, typed: 5000, replacedTotals: 0 };
    expect((await app.api.get(`${base}/all-time?address=/`)).views).toEqual(parts);

    const other = await upload(app, `${base}/imports`, 'date,views\n2024-01-01,5\n');
    await app.api.delete(`${base}/imports/${other.body.id}`);
    expect(await counts()).toMatchObject(released);

    await Promise.all([typeSite(1001), typeHome(5001)]);
    expect(await counts()).toMatchObject({ sitePv: 4913, pagePv: 6333 });
    await Promise.all([typeSite(0), typeHome(0)]);
    expect(await counts()).toMatchObject({ sitePv: 3912, pagePv: 1332 });
    await Promise.all([typeSite(1000), typeHome(5000)]);
    expect(await counts()).toMatchObject({ sitePv: 4 + 2374 + 1000, pagePv: 2 + 130 + 5000 });
  });

  it('gets back, on clearing, a table of totals that typing had switched off', async () => {
    const switchedOff = withRows(ARCHIVE, 'Import', (rows) => {
      const summary = JSON.stringify({ ...JSON.parse(rows[3].summary), kind: 'page-totals' });
      Object.assign(rows[3], { summary, countsForSite: 0 });
    });
    const { app, base, counts, typeSite } = await open(
      withRows(switchedOff, 'SiteCarried', ([site]) => (site.importedViews = 2374)),
    );
    expect(await counts()).toMatchObject({ sitePv: 3378, pagePv: 1332 });
    await transferJob(app.runtime).run();
    expect(await counts()).toMatchObject({ sitePv: 3378, pagePv: 1332 });
    expect((await app.api.get(`${base}/all-time`)).views).toMatchObject({ importedTotals: 1534, replacedTotals: 1534 });
    await typeSite(0);
    expect(await counts()).toMatchObject({ sitePv: 3912 });
  });
});
