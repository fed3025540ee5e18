import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { hashPage } from '@/lib/protocol/page';
import { countInBulk } from '@/lib/sites/intake/bulk';
import { rollUpSite } from '@/lib/sites/rollup/roll-up';
import { finishDeletions } from '@/lib/sites/store/deletion';
import { DATABASES, openApp, type App } from '@/tests/support/app';
import { listTables } from '@/tests/support/live-tables';
import { reportOf, sendReport } from '@/tests/support/reports';
import { addSite } from '@/tests/support/site-traffic';

describe.each(DATABASES)('site records on %s', (database) => {
  let app: App;
  beforeAll(async () => void (app = await openApp({ database })));
  afterAll(() => app.close());

  /** The number of rows in each table, or in those about the page with this hash. */
  async function rowCounts(hash?: number) {
    const counts: Record<string, number> = {};
    for (const { name, columns } of await listTables(app.db)) {
      if (hash !== undefined && !columns.includes('hash')) continue;
      const where = hash === undefined ? '' : `WHERE "hash" = ${hash}`;
      counts[name] = (await app.db.query(`SELECT 1 FROM "${name}" ${where}`)).length;
    }
    return counts;
  }

  async function siteWithHistory(page: string) {
    const site = await addSite(app);
    for (const each of [page, '/']) await site.count('2025-02-10T10:00Z', { page: each, status: 2, detail: 30 });
    await rollUpSite(app.db, site, Date.parse('2025-03-10'));
    await site.importFile(`date,path,views\n2025-01-05,${page},7\n2025-01-05,/,2\n`);
    await app.api.post(`${site.path}/names`, { addresses: [page] });
    await app.api.post(`${site.path}/shares`, {});
    return site;
  }

  test('a new site has the defaults, and a pasted address becomes the host that browsers send', async () => {
    const site = await app.api.post('/sites', {
      domain: ' HTTPS://Bücher.example:8443/blog/?x ',
      aliases: ['LOCALHOST:4000', 'localhost'],
    });
    expect(site).toMatchObject({ domain: 'xn--bcher-kva.example', aliases: ['localhost'], timeZone: 'Asia/Shanghai' });
    expect(site).toMatchObject({ publicCounts: false, learnPaths: false, sendDetail: true, labels: [] });
    for (const origin of ['https://www.xn--bcher-kva.example', 'http://localhost:1313']) {
      expect((await sendReport(app, site, {}, { origin })).status).toBe(200);
    }
  });

  test.each([
    [{ domain: '*.example.com' }, 'domain: must be a domain'],
    [{ domain: 'a.example', aliases: ['not a host'] }, 'aliases.0'],
    [{ domain: 'a.example', timeZone: 'Mars/Olympus' }, 'timeZone'],
    [{ domain: 'a.example', keepParams: ['a=b'] }, 'keepParams.0'],
    [{ domain: 'a.example', simulated: true }, 'simulated'],
    [{}, 'domain: is required'],
  ])('%j is refused', async (body, cause) => {
    const reply = await app.api.send('POST', '/sites', body);
    expect([reply.status, reply.body.error.message]).toEqual([400, expect.stringContaining(cause)]);
  });

  test('a change touches only what it names, and the time zone only until there is data', async () => {
    const site = await addSite(app, { aliases: ['old.example'] });
    await app.api.patch(site.path, { timeZone: 'Europe/Berlin', publicCounts: true });
    expect(await app.api.patch(site.path, {})).toMatchObject({ timeZone: 'Europe/Berlin', aliases: ['old.example'] });
    expect((await sendReport(app, site)).body.sitePv).toBe(1);

    const refused = await app.api.send('PATCH', site.path, { timeZone: 'UTC', learnPaths: true });
    expect([refused.status, refused.body.error.code]).toEqual([409, 'time_zone_locked']);
    await app.api.patch(site.path, { timeZone: 'Europe/Berlin', aliases: [] });
    expect(await app.api.get(site.path)).toMatchObject({ hasData: true, aliases: [], learnPaths: false });
  });

  test('deleting a site needs its domain, and leaves no row of it and every row of the others', async () => {
    await siteWithHistory('/kept');
    const before = await rowCounts();
    const site = await siteWithHistory('/gone');
    const time = Date.parse('2025-03-01T10:00Z');
    await countInBulk(
      app.db,
      site,
      Array.from({ length: 2_000 }, (_, pageHash) => ({ report: reportOf({ pageHash }), time })),
      time,
    );

    expect((await app.api.send('DELETE', site.path, { confirm: 'example.org' })).body.error.code).toBe('not_confirmed');
    await app.api.delete(site.path, { confirm: 'example.com' });
    expect(await rowCounts()).toEqual(before);
    expect((await sendReport(app, site)).status).toBe(404);
    expect((await app.api.send('GET', `${site.path}/stats`)).status).toBe(404);
  });

  test('a deletion that was cut short is finished later', async () => {
    const before = await rowCounts();
    const { key } = await siteWithHistory('/gone');
    await app.db.prisma.deletedSite.create({ data: { key } });
    await app.db.prisma.site.delete({ where: { key } });
    await finishDeletions(app.db);
    expect(await rowCounts()).toEqual(before);
  });

  test('deleting a page removes it from every table of that site, and leaves the site’s totals', async () => {
    await siteWithHistory('/a');
    const before = await rowCounts(hashPage('/a'));
    const site = await siteWithHistory('/a');
    expect((await app.api.send('DELETE', `${site.path}/pages/70d2182d`, { confirm: '/' })).status).toBe(400);
    await app.api.delete(`${site.path}/pages/70d2182d`, { confirm: '/a' });
    expect(await rowCounts(hashPage('/a'))).toEqual(before);
    expect(await site.get('pages?from=2025-01-01')).toMatchObject({
      rows: [{ hash: '2a0c975e', views: 3 }],
      totalViews: 11,
    });
  });
});
