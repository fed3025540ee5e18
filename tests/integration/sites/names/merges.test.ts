import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { sum } from '@/lib/common/lists';
import { WITHIN_SITE } from '@/lib/protocol/match';
import { formatHash, hashPage } from '@/lib/protocol/page';
import { MAX_MERGES_PER_PAGE } from '@/lib/sites/model/merges';
import { DATABASES, openApp, type App } from '@/tests/support/app';
import { download, upload } from '@/tests/support/imports';
import { sendReport } from '@/tests/support/reports';
import { addSite } from '@/tests/support/site-traffic';

const AT = '2025-03-10T10:00Z';
const hashOf = (page: string) => formatHash(hashPage(page));

describe.each(DATABASES)('merged pages on %s', (database) => {
  let app: App;
  beforeAll(async () => void (app = await openApp({ database })));
  afterAll(() => app.close());

  /** `pages` are counted as often as given, and stay without names. */
  async function siteWith(pages: Record<string, number>) {
    const site = await addSite(app, { publicCounts: true });
    for (const [page, times] of Object.entries(pages)) await site.count(AT, { page }, times);
    return {
      ...site,
      merge: (from: string, into: string) => app.api.send('POST', `${site.path}/merges`, { from, into }),
      undo: (page: string) => app.api.send('DELETE', `${site.path}/merges/${hashOf(page)}`),
      views: async () => Object.fromEntries((await site.get('pages')).rows.map((row) => [row.path, row.views])),
      counts: async (path: string) => (await app.fetch(`/s/${site.id}/counts?path=${path}`)).json(),
    };
  }

  test('are one row, one filter and one public counter, until the merge is undone', async () => {
    const site = await siteWith({ '/install': 3, '/install.html': 2 });
    await site.importFile('date,path,views,visitors\n2025-03-01,/install.html,10,4\n');
    await app.api.put(`${site.path}/starting-counts/pages`, { address: '/install.html', views: 100 });
    expect(await site.merge('https://example.com/install.html', '/install/')).toMatchObject({
      status: 201,
      body: { from: { path: '/install.html' }, into: { path: '/install' } },
    });

    const row = { path: '/install', views: 15, visitorDays: 9, arrivals: 5, mergedAddresses: 1 };
    for (const search of ['', '.html', hashOf('/install.html')]) {
      expect(await site.get(`pages?search=${search}`)).toMatchObject({ rows: [row], deletedPagesViews: 0 });
    }
    expect((await site.get('pages?source=Direct')).rows).toMatchObject([{ path: '/install', views: 5 }]);
    expect((await site.get('sections')).rows).toMatchObject([{ name: '/install', views: 15, pages: 1 }]);
    expect(await site.get('pages/lookup?address=/install.html')).toMatchObject({
      allTimeViews: 115,
      mergedInto: { path: '/install' },
    });
    for (const page of ['/install', '/install.html']) {
      expect(await site.get(`stats?page=${hashOf(page)}`)).toMatchObject({ views: 15 });
      expect(await site.get(`breakdown/source?page=${hashOf(page)}`)).toMatchObject({ totalViews: 5 });
      expect(await site.counts(page)).toMatchObject({ pagePv: 115, pageUv: 9, pagePvToday: 5, pageUvToday: 5 });
    }
    expect((await sendReport(app, site, { page: '/install.html' })).body).toMatchObject({
      pagePv: 116,
      pagePvToday: 6,
    });
    expect(await (await app.fetch(`/s/${site.id}/badge/pagePv.svg?path=/install`)).text()).toContain('116');

    expect((await site.undo('/install.html')).status).toBe(200);
    expect(await site.views()).toEqual({ '/install': 3, '/install.html': 13 });
    expect(await site.counts('/install')).toMatchObject({ pagePv: 3 });
    expect(await app.db.prisma.pageMerge.count({ where: { siteKey: site.key } })).toBe(0);
  });

  test('a merge that makes no sense is refused with its cause, and a repeated one changes nothing', async () => {
    const site = await siteWith({ '/a': 1, '/b': 2, '/c': 4 });
    const cause = async (from: string, into: string) => (await site.merge(from, into)).body.error?.code;
    expect(await cause('/a', '/b')).toBeUndefined();
    expect(await cause('/a', '/b')).toBeUndefined();
    expect(await cause('/b', '/a')).toBe('same_page');
    expect(await cause('/c/', '/c')).toBe('same_page');
    expect(await cause('/a', '/c')).toBe('already_merged');
    expect(await cause('/c', '/typo')).toBe('unknown_page');
    expect(await cause('0badf00d', '/c')).toBe('unknown_page');
    expect(await cause('', '/c')).toBe('invalid_request');
    expect((await site.undo('/b')).status).toBe(404);
    expect((await site.get('merges')).rows).toMatchObject([{ from: { path: '/a' }, into: { path: '/b' } }]);
  });

  test('a page takes a limited number of addresses', async () => {
    const site = await siteWith({ '/': 1 });
    const addresses = Array.from({ length: MAX_MERGES_PER_PAGE + 1 }, (_, index) => `/old/${index}`);
    await app.api.post(`${site.path}/names`, { addresses });
    const statuses = [];
    for (const address of addresses) statuses.push((await site.merge(address, '/')).status);
    expect(statuses).toEqual([...Array(MAX_MERGES_PER_PAGE).fill(201), 409]);
  });

  test('deleting a merged address takes that one, and deleting the page takes them all', async () => {
    const site = await siteWith({ '/a': 1, '/b': 2, '/c': 4 });
    const remove = (page: string) => app.api.delete(`${site.path}/pages/${hashOf(page)}`, { confirm: page });
    await site.merge('/a', '/b');
    await site.merge('/b', '/c');
    await remove('/b');
    expect(await site.views()).toEqual({ '/c': 5 });
    await remove('/c');
    expect(await site.get('pages')).toMatchObject({ rows: [], deletedPagesViews: 7 });
    expect(await app.db.prisma.pageMerge.count({ where: { siteKey: site.key } })).toBe(0);
  });

  test('merges move with the site’s archive', async () => {
    const site = await siteWith({ '/a': 1, '/b': 2 });
    await site.merge('/a', '/b');
    const bytes = await download(app, `${site.path}/archive`);
    expect((await upload(app, '/archives?id=moved', bytes)).status).toBe(201);
    expect((await app.api.get('/sites/moved/pages')).rows).toMatchObject([{ path: '/b', views: 3 }]);
  });

  test('after any merges and undos, pages, sections, filters and counters agree with the views sent', async () => {
    const segment = fc.constantFrom('a', 'A', 'ab', 'a_', '_', '文', "it's", '5%');
    const pages = fc.uniqueArray(
      fc.array(segment, { minLength: 1, maxLength: 3 }).map((parts) => `/${parts.join('/')}`),
      { minLength: 2, maxLength: 6 },
    );
    const steps = fc.array(fc.record({ from: fc.nat(), into: fc.nat(), isUndo: fc.nat(3).map((roll) => roll === 0) }), {
      maxLength: 8,
      size: 'max',
    });

    const holds = async (paths: string[], changes: { from: number; into: number; isUndo: boolean }[]) => {
      // With a stray percent sign a path stays as a browser wrote it.
      const sent = new Map(
        paths.map((path, index) => [path.includes('%') ? path.replaceAll('文', 'w') : path, 2 ** index]),
      );
      const all = [...sent.keys()];
      const site = await siteWith(Object.fromEntries(sent));
      for (const page of all) await site.count(AT, { page, source: WITHIN_SITE }, sent.get(page));
      await app.api.post(`${site.path}/names`, { addresses: all });

      const parents = new Map<string, string>();
      const listed = (page: string): string => (parents.has(page) ? listed(parents.get(page)!) : page);
      for (const change of changes) {
        const [from, into] = [all[change.from % all.length]!, all[change.into % all.length]!];
        await (change.isUndo ? site.undo(from) : site.merge(from, into));
        if (change.isUndo) parents.delete(from);
        else if (!parents.has(from) && listed(into) !== from) parents.set(from, into);
      }

      const arrivalsWhere = (takes: (page: string) => boolean) =>
        sum(
          all.filter((page) => takes(listed(page))),
          (page) => sent.get(page)!,
        );
      const arrivalsUnder = (section: string) => arrivalsWhere((page) => `${page}/`.startsWith(`${section}/`));
      const viewsOf = (page: string) => 2 * arrivalsWhere((other) => other === listed(page));
      expect(await site.views()).toEqual(Object.fromEntries(all.map((page) => [listed(page), viewsOf(page)])));
      const { rows } = await site.get('sections');
      expect(sum<{ arrivals: number }>(rows, (row) => row.arrivals)).toBe(arrivalsWhere(() => true));
      for (const { name, views } of rows) expect(views).toBe(2 * arrivalsUnder(name));
      for (const page of all) {
        const section = page.split('/').slice(0, 3).join('/');
        expect((await site.get(`stats?${new URLSearchParams({ section })}`)).views).toBe(2 * arrivalsUnder(section));
        expect((await site.counts(encodeURIComponent(page))).pagePv).toBe(viewsOf(page));
      }
    };
    await fc.assert(fc.asyncProperty(pages, steps, holds), { numRuns: 15 });
  });
});
