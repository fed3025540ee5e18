import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ADMIN_TOKEN } from '@/tests/support/api-client';
import { DATABASES, openApp, type App } from '@/tests/support/app';
import { serveLocally } from '@/tests/support/local-server';
import { browserHeaders, sendReport } from '@/tests/support/reports';
import { addSite, type TestSite } from '@/tests/support/site-traffic';

const urlset = (...paths: string[]) =>
  `<urlset>${paths.map((path) => `<url><loc>https://example.com${path}</loc></url>`).join('')}</urlset>`;
const index = (...urls: string[]) =>
  `<sitemapindex>${urls.map((url) => `<sitemap><loc>${url}</loc></sitemap>`).join('')}</sitemapindex>`;
const namesOf = async (site: TestSite) =>
  (await site.get('names')).rows.map(({ path }: { path: string }) => path).sort();

describe.each(DATABASES)('page names on %s', (database) => {
  let app: App;
  let web: Awaited<ReturnType<typeof serveLocally>>;
  beforeAll(async () => {
    app = await openApp({ database, env: { FOOTFALL_ALLOW_PRIVATE_FETCH: 'true' } });
    web = await serveLocally({
      '/sitemap.xml': (_, response) => response.writeHead(301, { location: '/index.xml' }).end(),
      '/index.xml': (_, response) =>
        response.end(index(`${web.url}/posts.xml.gz`, '/pages.xml', '/missing.xml', '/index.xml')),
      '/posts.xml.gz': (_, response) => response.end(gzipSync(urlset('/posts/1/', '/?p=7&amp;x=1'))),
      '/pages.xml': (_, response) => response.end(urlset('/about.html')),
      '/many.xml': (_, response) =>
        response.end(index('/pages.xml', ...Array.from({ length: 150 }, (_, n) => `/${n}.xml`))),
      '/page': (_, response) => response.end('<!DOCTYPE html><title>Not found</title>'),
    });
  });
  afterAll(() => Promise.all([app.close(), web.close()]));

  const tell = async (site: TestSite, body: BodyInit, headers = browserHeaders(site)) => {
    const response = await app.fetch(`/s/${site.id}/name`, { method: 'POST', headers, body });
    return response.ok ? (await response.json()).named : response.status;
  };

  test('a browser names a counted page once, and nothing else', async () => {
    const site = await addSite(app, { learnPaths: true });
    expect(await tell(site, '/a%20b')).toBe(false);
    expect((await sendReport(app, site, { page: '/a%20b' })).body.wantName).toBe(true);
    expect(await tell(site, '/a%20b', browserHeaders({ domain: 'other.example' }))).toBe(403);
    expect(await tell(site, '/a%20b')).toBe(true);
    expect((await sendReport(app, site, { page: '/a%20b' })).body.wantName).toBeUndefined();

    await sendReport(app, site, { page: '/posts/124348' });
    expect([await tell(site, '/posts/124348'), await tell(site, '/posts/1014402')]).toEqual([true, false]);
    for (const body of ['', 'about', '/\0', Uint8Array.of(47, 255), '/'.repeat(2_049)])
      expect(await tell(site, body)).toBe(400);
    expect(await namesOf(site)).toEqual(['/a%20b', '/posts/124348']);
  });

  test('without learnPaths a browser’s word is refused', async () => {
    const site = await addSite(app);
    await sendReport(app, site);
    expect(await tell(site, '/')).toBe(403);
    expect(await namesOf(site)).toEqual([null]);
  });

  test('a sitemap is followed through a redirect, an index and gzip, and what fails is named', async () => {
    const site = await addSite(app);
    for (const page of ['/posts/1', '/unlisted']) await sendReport(app, site, { page });
    expect(await app.api.post(`${site.path}/names/fetch`, { url: `${web.url}/sitemap.xml` })).toMatchObject({
      named: 3,
      unnamedPages: 1,
      unreadSitemaps: [
        {
          url: `${web.url}/missing.xml`,
          code: 'sitemap_not_found',
          message: expect.stringContaining('404'),
          details: { status: 404 },
        },
      ],
    });
    expect(await namesOf(site)).toEqual(['/?p=7', '/about.html', '/posts/1', null]);
  });

  test('an index is followed only so far', async () => {
    const site = await addSite(app);
    const before = web.requested.length;
    const { named, unreadSitemaps } = await app.api.post(`${site.path}/names/fetch`, { url: `${web.url}/many.xml` });
    expect([named, web.requested.length - before]).toEqual([1, 101]);
    expect(unreadSitemaps.at(-1).message).toContain('51 left');
  });

  test.each([
    ['/nothing', 'answered 404'],
    ['/page', 'a web page'],
  ])('fetching %s says why it named nothing', async (path, cause) => {
    const { status, body } = await app.api.send('POST', `${(await addSite(app)).path}/names/fetch`, {
      url: web.url + path,
    });
    expect([status, body.error.message]).toEqual([422, expect.stringContaining(cause)]);
  });

  test('private addresses are not fetched unless the operator allows it, also from an uploaded index', async () => {
    const strict = await openApp({ database });
    const { path } = await addSite(strict);
    const before = web.requested.length;
    const fetched = await strict.api.send('POST', `${path}/names/fetch`, { url: `${web.url}/pages.xml` });
    const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
    const uploaded = await strict.fetch(`/api/v1${path}/names/upload`, {
      method: 'POST',
      headers,
      body: index(`${web.url}/pages.xml`),
    });
    await strict.close();
    expect(fetched.body.error.code).toBe('private_address');
    expect(await uploaded.text()).toContain('is a private address');
    expect(web.requested).toHaveLength(before);
  });

  test('two names with one hash show as a collision until the owner chooses', async () => {
    const site = await addSite(app);
    await sendReport(app, site, { page: '/posts/1014402' });
    const report = await app.api.post(`${site.path}/names`, {
      addresses: '/posts/124348\nPosts\n/posts/1014402\n/%00',
    });
    expect(report).toMatchObject({ named: 1, collisions: 1, skipped: 2, skippedLines: [{ line: 2, text: 'Posts' }] });
    const both = { hash: 'fe839428', path: '/posts/124348', collidingPath: '/posts/1014402' };
    expect((await site.get('pages')).rows).toMatchObject([both]);
    expect(await site.get('names?colliding=true')).toMatchObject({ rows: [both], collidingPages: 1 });

    const name = `${site.path}/pages/fe839428/name`;
    expect((await app.api.send('PUT', name, { address: '/posts/1' })).body.error.code).toBe('other_page');
    expect(await app.api.put(name, { address: 'https://example.com/posts/1014402/' })).toEqual({
      hash: 'fe839428',
      path: '/posts/1014402',
      collidingPath: null,
    });
    await app.api.delete(name);
    expect((await site.get('pages')).rows).toMatchObject([{ path: null, views: 1 }]);
  });

  test('thousands of addresses are named, once', async () => {
    const site = await addSite(app);
    const addresses = Array.from({ length: 2_500 }, (_, page) => `/${page}`);
    expect(await app.api.post(`${site.path}/names`, { addresses })).toMatchObject({ named: 2_500 });
    expect(await app.api.post(`${site.path}/names`, { addresses })).toMatchObject({ named: 0, alreadyNamed: 2_500 });
  });
});
