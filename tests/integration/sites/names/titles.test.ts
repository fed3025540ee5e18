import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { titleJob } from '@/lib/sites/names/titles/job';
import { ADMIN_TOKEN } from '@/tests/support/api-client';
import { DATABASES, openApp, type App } from '@/tests/support/app';
import { upload } from '@/tests/support/imports';
import { serveLocally } from '@/tests/support/local-server';
import { BROWSER_USER_AGENT, sendReport } from '@/tests/support/reports';
import { addTitledSite, answerWith, redirect, type WebAnswer } from '@/tests/support/titled-site';

const NOW = '2025-03-10T12:00:00Z';
const MINUTE = 60_000;
const DAY = 1_440 * MINUTE;

describe.each(DATABASES)('titles on %s', (database) => {
  let app: App;
  beforeAll(async () => {
    app = await openApp({ database, env: { FOOTFALL_ALLOW_PRIVATE_FETCH: 'true' } });
  });
  beforeEach(() => app.setTime(NOW));
  afterAll(() => app.close());

  const after = (ms: number) => app.setTime(Date.parse(NOW) + ms);
  const siteOf = (pages: Record<string, WebAnswer>, settings?: object) =>
    addTitledSite(app, (address) => pages[address], settings);

  test('a page that a browser names gets its title from the port that the browser was on', async () => {
    const site = await siteOf({ '/': 'Notes', '/a': 'First post | Notes' }, { learnPaths: true });
    const headers = { origin: site.web.url, 'user-agent': BROWSER_USER_AGENT };
    await sendReport(app, site, { page: '/a' }, headers);
    await app.fetch(`/s/${site.id}/name`, { method: 'POST', headers, body: '/a' });
    await site.runJob();
    expect((await site.get('pages')).rows).toMatchObject([{ path: '/a', title: 'First post' }]);
    expect(await site.get('titles')).toMatchObject({ fetchesFrom: site.web.url, titledPages: 1, waitingPages: 0 });
  });

  test('nothing is fetched while the setting is off', async () => {
    const site = await siteOf({ '/a': 'A' }, { fetchTitles: false });
    await site.name('/a');
    await site.runJob();
    expect(site.requested).toEqual([]);
    expect((await app.api.send('POST', `${site.path}/titles/fetch`)).body.error.code).toBe('titles_off');
  });

  test('a round takes the ten most viewed, and a title is read again only after a month', async () => {
    let edition = 'Old';
    const site = await addTitledSite(app, (address) => (/^\/\d+$/.test(address) ? edition : undefined));
    const pages = Array.from({ length: 12 }, (_, n) => `/${n}`);
    await site.name(...pages);
    for (const [n, page] of pages.entries()) await site.count(NOW, { page }, n + 1);
    await site.runJob();
    expect(site.requested.slice(2)).toEqual(pages.toReversed().slice(0, 10));
    await site.runJob();
    edition = 'New';
    after(29 * DAY);
    await site.runJob();
    expect(site.requested).toHaveLength(14);
    after(30 * DAY);
    await site.runJob();
    expect(await site.titles()).toMatchObject({ '/11': 'New', '/0': 'Old' });
  });

  test('pages are read as servers really send them', async () => {
    const gbk = (html: string, type: string) => (response) =>
      response.writeHead(200, { 'content-type': type }).end(iconv.encode(html, 'gbk'));
    const site = await siteOf({
      '/': '我的博客 - 随笔',
      '/%E4%BD%A0%E5%A5%BD': gbk('<meta charset="gb2312"><title>世界_我的博客</title>', 'text/html'),
      '/header': gbk('<title>标头</title>', 'text/html; charset=GBK'),
      '/packed': (response) =>
        response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync('<title>Z</title>')),
      '/long': (response) => response.end(`<title>L</title>${'<p>text'.repeat(200_000)}`),
      '/slash/': 'S',
      '/?p=7': 'Seven',
      '/file.pdf': (response) => response.writeHead(200, { 'content-type': 'application/pdf' }).end('<title>x</title>'),
      '/members': answerWith(403),
      '/broken': answerWith(500),
    });
    await site.name(
      '/',
      '/你好',
      '/header',
      '/packed',
      '/long',
      '/slash/',
      '/?p=7',
      '/file.pdf',
      '/members',
      '/broken',
    );
    await site.runJob();
    expect(await site.titles()).toEqual({
      '/': '我的博客 - 随笔',
      '/你好': '世界',
      '/header': '标头',
      '/packed': 'Z',
      '/long': 'L',
      '/slash': 'S',
      '/?p=7': 'Seven',
      '/file.pdf': 'no_title',
      '/members': 'refused',
      '/broken': 'server_error',
    });
  });

  test('a redirect is followed only to the page itself', async () => {
    const other = await serveLocally({});
    onTestFinished(other.close);
    const site = await siteOf({
      '/': 'Home',
      '/a': redirect(302, '/a/'),
      '/a/': 'A',
      '/b': redirect(307, '/en/b'),
      '/en/b': 'B',
      '/?p=3': redirect(301, '/c'),
      '/c': 'C',
      '/account': redirect(302, '/enter?next=/account'),
      '/admin': redirect(301, '/login'),
      '/gone': redirect(301, '/'),
      '/away': redirect(301, `http://localhost:${other.port}/away`),
      '/loop': redirect(301, '/loop'),
      '/moved': (response) => response.end('<meta http-equiv="refresh" content="0; url=/c"><title>Redirecting</title>'),
    });
    const refused = ['/account', '/admin', '/gone', '/away', '/loop', '/moved'];
    await site.name('/a', '/b', '/?p=3', ...refused);
    await site.runJob();
    const problems = Object.fromEntries(refused.map((page) => [page, 'redirected']));
    expect(await site.titles()).toEqual({ '/a': 'A', '/b': 'B', '/?p=3': 'C', ...problems });
    expect(other.requested).toEqual([]);
  });

  test('one title for every address, a page for missing ones, and hash routes give no title', async () => {
    const shell = await addTitledSite(app, () => 'My app');
    await shell.name('/', '/pricing', '/#/guide');
    const soft = await addTitledSite(app, (address) => ({ '/': 'Home', '/b': '404 Not Found' })[address] ?? 'Oops');
    await soft.name('/a', '/b');
    await shell.runJob();
    expect(await shell.titles()).toEqual({ '/': 'My app', '/pricing': 'same_title', '/#/guide': 'hash_route' });
    expect(await soft.titles()).toEqual({ '/a': 'not_found', '/b': 'not_found' });
    expect((await soft.get('titles')).rows).toEqual([{ problem: 'not_found', pages: 2 }]);
  });

  test('a title that repeats whatever the address says is refused, and a post named like its address is not', async () => {
    const site = await addTitledSite(app, (address) => {
      const text = /^\/(?:search\/|find-|\?id=)([^/.]+)/.exec(decodeURI(address))?.[1];
      if (text) return `Search: ${text.replaceAll('-', ' ').toUpperCase().slice(0, 30)} | Blog`;
      return address === '/posts/buy-less' ? 'Buy less | Blog' : /^\/(\?|$)/.test(address) ? 'Blog' : undefined;
    });
    const echoes = ['/search/buy-pills', '/search/买药/page/2', '/find-pills.html', '/?id=pills', '/search/p-i-l-l-s'];
    const pages = [...echoes, `/search/${'pills-'.repeat(20)}`, '/?p=buy-pills', '/posts/buy-less'];
    await site.name(...pages);
    for (const page of pages) await site.count(NOW, { page });
    await site.runJob();
    expect(await site.titles()).toMatchObject(Object.fromEntries(echoes.map((page) => [page, 'echo'])));
    expect(await site.top()).toEqual([{ path: '/posts/buy-less', title: 'Buy less', views: 1 }]);
  });

  test('a page that fails is tried after ever longer waits, or when the owner asks', async () => {
    const pages: Record<string, WebAnswer> = {};
    const site = await siteOf(pages);
    await site.name('/draft.html');
    const tries = [];
    for (const minutes of [0, 4, 5, 24, 25]) {
      after(minutes * MINUTE);
      await site.runJob();
      tries.push(site.requested.filter((address) => address === '/draft.html').length);
    }
    expect(tries).toEqual([1, 1, 2, 2, 3]);
    pages['/draft.html'] = 'Out';
    expect((await app.api.post(`${site.path}/titles/fetch`)).waitingPages).toBe(1);
    await site.runJob();
    expect(await site.titles()).toEqual({ '/draft.html': 'Out' });
  });

  test('a site that is busy is left alone for ever longer, and the owner is told', async () => {
    let isBusy = true;
    const site = await addTitledSite(app, (address) => (isBusy ? answerWith(429) : { '/a': 'A', '/b': 'B' }[address]));
    await site.name('/a', '/b');
    for (const minutes of [0, 0.5, 1, 4]) {
      after(minutes * MINUTE);
      await site.runJob();
    }
    expect(site.requested).toEqual(['/', '/']);
    expect(await site.get('titles')).toMatchObject({ problem: 'busy', retryAt: '2025-03-10T12:05:00.000Z' });
    isBusy = false;
    await app.api.post(`${site.path}/titles/fetch`);
    await site.runJob();
    expect(await site.get('titles')).toMatchObject({ problem: null, titledPages: 2 });
  });

  test('the owner can say where the site is, but not name another host', async () => {
    const site = await siteOf({});
    const moved = await serveLocally({ '/a': (_, response) => response.end('<title>Moved</title>') });
    onTestFinished(moved.close);
    await site.name('/a');
    await site.runJob();
    for (const address of ['https://other.example', 'ftp://127.0.0.1', 'not one']) {
      expect((await app.api.send('PATCH', `${site.path}/titles`, { address })).body.error.code).toBe('other_site');
    }
    expect((await app.api.patch(`${site.path}/titles`, { address: ` ${moved.url}/blog/ ` })).address).toBe(moved.url);
    await site.runJob();
    expect(await site.titles()).toEqual({ '/a': 'Moved' });
  });

  test('typed beats fetched beats imported, and removing one brings back the next', async () => {
    const site = await siteOf({ '/a': 'Fetched' });
    const fetchAgain = () => app.api.post(`${site.path}/titles/fetch`, { all: true }).then(site.runJob);
    const importRow = (row: string) =>
      upload(app, `${site.path}/imports?titleColumn=title`, `date,path,title,views\n${row}\n`);
    await site.name('/a');
    await importRow('2025-03-01,/a,Imported,5');
    expect(await site.titles()).toEqual({ '/a': 'Imported' });
    expect(await site.top()).toEqual([]);
    await site.runJob();
    expect(await site.titles()).toEqual({ '/a': 'Fetched' });
    expect(await site.type('/a', ' <b>Typed</b>\n\u202e ')).toEqual({ title: '<b>Typed</b>', titleOrigin: 'typed' });
    await fetchAgain();
    await importRow('2025-03-02,/a,Later import,5');
    expect(await site.titles()).toEqual({ '/a': '<b>Typed</b>' });
    expect(await site.type('/a', '')).toEqual({ title: 'Fetched', titleOrigin: 'fetched' });
    expect(await site.type('/a', null)).toEqual({ title: 'Later import', titleOrigin: 'imported' });
    expect(await site.type('/a', null)).toEqual({ title: null, titleOrigin: null });
    await fetchAgain();
    expect(await site.titles()).toEqual({ '/a': 'removed' });
    expect((await site.get('names?untitled=true')).totalRows).toBe(1);
    await app.api.post(`${site.pagePath('/a')}/title/fetch`);
    await site.runJob();
    expect((await site.get('names?untitled=true')).totalRows).toBe(0);
  });

  test('a title is not typed over a change that was not seen, for an unknown page, or beyond its length', async () => {
    const site = await siteOf({});
    await site.name('/a');
    await site.type('/a', 'Theirs');
    const statusOf = async (page: string, body: object) =>
      (await app.api.send('PATCH', `${site.pagePath(page)}/title`, body)).status;
    expect(await statusOf('/a', { title: 'Mine', expected: { title: null } })).toBe(409);
    expect(await statusOf('/a', { title: 'x'.repeat(201) })).toBe(400);
    expect(await statusOf('/b', { title: 'B' })).toBe(404);
    expect(await site.titles()).toEqual({ '/a': 'Theirs' });
  });

  test('nothing stays of a page that is deleted or loses its name, also while it is being fetched', async () => {
    const site = await siteOf({
      '/a': 'A',
      '/b': 'B',
      '/c': (response) => app.api.delete(`${site.pagePath('/c')}/name`).then(() => response.end('<title>C</title>')),
    });
    await site.name('/a', '/b', '/c');
    await site.runJob();
    await app.api.delete(site.pagePath('/a'), { confirm: '/a' });
    await app.api.delete(`${site.pagePath('/b')}/name`);
    for (const table of ['PageTitle', 'TitleFetch']) {
      expect(await app.db.query(`SELECT * FROM "${table}" WHERE "siteKey" = ?`, [site.key])).toEqual([]);
    }
  });

  test('an archive carries titles and what is known of fetching them', async () => {
    const site = await siteOf({ '/a/': 'A', '/b': 'B' });
    await site.name('/a', '/b', '/c');
    await site.count(NOW, { page: '/a' });
    await site.runJob();
    await site.type('/b', 'Typed');
    const archive = await app.fetch(`/api/v1${site.path}/archive`, {
      headers: { authorization: `Bearer ${ADMIN_TOKEN}` },
    });
    const target = await openApp({ database });
    onTestFinished(target.close);
    expect((await upload(target, '/archives', Buffer.from(await archive.arrayBuffer()))).status).toBe(201);
    for (const route of ['names', 'titles']) {
      expect(await target.api.get(`${site.path}/${route}`)).toEqual(await site.get(route));
    }
    expect((await (await target.fetch(`/s/${site.id}/top`)).json()).rows).toMatchObject([{ href: '/a/' }]);
    expect((await target.api.patch(`${site.pagePath('/b')}/title`, { title: null })).title).toBe('B');
  });

  test('a server that is stopping asks for no more pages', async () => {
    const job = titleJob(app.runtime, 0);
    const site = await siteOf({ '/a': (response) => (job.interrupt!(), response.end('<title>A</title>')), '/b': 'B' });
    await site.name('/a', '/b');
    await job.run();
    expect(await site.titles()).toEqual({ '/a': 'A', '/b': null });
  });
});

test('a site on a private address is not asked unless the operator allows it', async () => {
  const app = await openApp();
  onTestFinished(app.close);
  const site = await addTitledSite(app, () => 'A');
  await site.name('/a');
  await site.runJob();
  expect(site.requested).toEqual([]);
  expect(await site.get('titles')).toMatchObject({ problem: 'private_address', waitingPages: 1 });
});
