import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { DATABASES, openApp, type App } from '@/tests/support/app';
import { addTitledSite, answerWith, type WebAnswer } from '@/tests/support/titled-site';

const NOW = '2025-03-10T12:00:00Z';

describe.each(DATABASES)('the most-read list on %s', (database) => {
  let app: App;
  beforeAll(async () => {
    app = await openApp({ database, env: { FOOTFALL_ALLOW_PRIVATE_FETCH: 'true' } });
  });
  beforeEach(() => app.setTime(NOW));
  afterAll(() => app.close());

  async function siteWithViews(views: Record<string, number>, pages: Record<string, WebAnswer> = {}) {
    const site = await addTitledSite(app, (address) => pages[address]);
    await site.name(...Object.keys(views));
    for (const [page, times] of Object.entries(views)) await site.count(NOW, { page }, times);
    return site;
  }

  test('it has the titled pages of the days asked for, with links that work', async () => {
    const site = await siteWithViews({ '/a': 3, '/你好': 2, '/untitled': 9, '//b': 1 }, { '/a/': 'A' });
    await site.count('2025-03-03T12:00:00Z', { page: '/你好' }, 5);
    await site.runJob();
    await site.type('/你好', 'Hello');
    await site.type('//b', 'B');
    expect(await site.top('?days=7')).toEqual([
      { path: '/a', title: 'A', views: 3, href: '/a/' },
      { path: '/你好', title: 'Hello', views: 2, href: '/%E4%BD%A0%E5%A5%BD' },
      { path: '//b', title: 'B', views: 1, href: '/.//b' },
    ]);
    expect(await site.top('?days=8&limit=1')).toMatchObject([{ title: 'Hello', views: 7 }]);
    expect(await site.top('?days&limit=')).toEqual(await site.top());
  });

  test('merged addresses are one row', async () => {
    const site = await siteWithViews({ '/install': 2, '/install.html': 3 });
    await site.type('/install', 'Install');
    await site.type('/install.html', 'Old');
    await app.api.post(`${site.path}/merges`, { from: '/install.html', into: '/install' });
    expect(await site.top()).toEqual([{ path: '/install', title: 'Install', views: 5 }]);
  });

  test('a page that is gone leaves it and keeps its title in reports, and one that fails for a while stays', async () => {
    const pages: Record<string, WebAnswer> = { '/a': 'A', '/b': 'B' };
    const site = await siteWithViews({ '/a': 2, '/b': 1 }, pages);
    await site.runJob();
    Object.assign(pages, { '/a': undefined, '/b': answerWith(500) });
    await app.api.post(`${site.path}/titles/fetch`, { all: true });
    await site.runJob();
    expect(await site.top()).toEqual([{ path: '/b', title: 'B', views: 1 }]);
    expect(await site.titles()).toEqual({ '/a': 'A', '/b': 'B' });
  });

  test('new views show after a few seconds, and the owner’s changes at once', async () => {
    const site = await siteWithViews({ '/a': 1 });
    expect(await site.top()).toEqual([]);
    await site.type('/a', 'A');
    expect(await site.top()).toMatchObject([{ views: 1 }]);
    await site.count(NOW, { page: '/a' });
    expect(await site.top()).toMatchObject([{ views: 1 }]);
    app.setTime(Date.parse(NOW) + 10_000);
    expect(await site.top()).toMatchObject([{ views: 2 }]);
  });

  test('any origin can read it, and why it was refused', async () => {
    const site = await siteWithViews({ '/a': 1 });
    async function statusOf(query: string, id = site.id) {
      const { status, headers } = await app.fetch(`/s/${id}/top?${query}`);
      expect(headers.get('access-control-allow-origin')).toBe('*');
      return status;
    }
    for (const query of ['days=0', 'days=367', 'days=1.5', 'limit=101', 'limit=ten'])
      expect(await statusOf(query)).toBe(400);
    expect(await statusOf('', 'unknown')).toBe(404);
    for (let days = 1; days <= 30; days++) expect(await statusOf(`days=${days}`)).toBe(200);
    expect([await statusOf('days=31'), await statusOf('days=30')]).toEqual([429, 200]);
    await app.api.patch(site.path, { publicTopPages: false });
    expect(await statusOf('')).toBe(403);
  });
});
