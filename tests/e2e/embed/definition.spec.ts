import { expect, html, settle, test } from '@/tests/support/every-browser';

test('five loads of a page are five views by one visitor', async ({ tab, addSite }) => {
  const site = await addSite();
  for (let load = 0; load < 5; load++) await site.visit(tab);
  expect(site.reports.map(({ status }) => status)).toEqual([1, 4, 4, 4, 4]);
  await site.expectTotals(5, 1);
});

test('each browser or private window is a visitor, though all share an address', async ({
  tab,
  addSite,
  openBrowser,
}) => {
  const site = await addSite();
  await site.visit(tab);
  await site.visit(await (await openBrowser()).newTab());
  await site.expectTotals(2, 2);
});

test('the report names the browser', async ({ tab, addSite, browserName }) => {
  const site = await addSite();
  await site.visit(tab);
  const name = { chromium: 'Chrome', firefox: 'Firefox', webkit: 'Safari' }[browserName];
  expect((await site.query('breakdown/browser')).rows).toMatchObject([{ name }]);
});

test('clearing site data makes a new visitor', async ({ tab, addSite }) => {
  const site = await addSite();
  await site.visit(tab);
  await tab.evaluate('localStorage.clear()');
  await site.visit(tab);
  await site.expectTotals(2, 2);
});

test('two pages have a visitor each, and the site one', async ({ tab, addSite }) => {
  const site = await addSite();
  await site.visit(tab, '/a');
  expect(await site.visit(tab, '/b')).toMatchObject({ status: 3, detail: 2 });
  await site.expectTotals(2, 1);
  expect((await site.query('pages')).rows).toMatchObject([{ visitorDays: 1 }, { visitorDays: 1 }]);
});

test('a second round of 30 pages adds no page visitor', async ({ tab, addSite }) => {
  const site = await addSite();
  for (let view = 0; view < 60; view++) await site.visit(tab, `/post/${view % 30}`);
  expect(site.reports.slice(30).map(({ status }) => status)).toEqual(Array(30).fill(4));
  await site.expectTotals(60, 1);
  const stored = (await tab.evaluate('({ ...localStorage })')) as Record<string, string>;
  const sizes = Object.entries(stored).map(([key, value]) => [key.split(':')[2], atob(value).length]);
  expect(Object.fromEntries(sizes)).toEqual({ 1: 15, 2: 108, era: 1 });
});

for (const [fault, code] of Object.entries({
  named: `Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError') } })`,
  read: `Storage.prototype.getItem = () => { throw new Error('No') }`,
  written: `Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }`,
})) {
  test(`storage that throws when ${fault} counts views and no visitor`, async ({ tab, addSite }) => {
    const site = await addSite({ publicCounts: true });
    site.serve = () => html(`<script>${code}</script>${site.tag}`);
    for (let load = 0; load < 3; load++) expect(await site.visit(tab)).toMatchObject({ status: 4, detail: 1 });
    await site.expectTotals(3, 0);
  });
}

test('a report is ten bytes, with no cookie, referrer or preflight', async ({ tab, addSite }) => {
  // Under Footfall's host, so that the two can share a cookie.
  const site = await addSite({ domain: 'blog.stats.localhost' });
  site.serve = () => html(site.tag, { 'set-cookie': 'session=secret; Domain=stats.localhost' });
  await site.visit(tab, '/private/path?token=1');
  await settle(tab);
  const [, hit, ...others] = site.requests;
  expect(others).toEqual([]);
  expect([hit!.method, hit!.url]).toEqual(['POST', site.src.replace('t.js', 'hit')]);
  expect((await hit!.arrayBuffer()).byteLength).toBe(10);
  expect([hit!.headers.get('cookie'), hit!.headers.get('referer')]).toEqual([null, null]);
  const cookies = String(await tab.evaluate('document.cookie')).split('; ');
  expect(new Set(cookies)).toEqual(new Set(['session=secret']));
});

test('a site without the detail byte always gets 0', async ({ tab, addSite }) => {
  const site = await addSite({ sendDetail: false });
  await site.visit(tab, '/a');
  expect(await site.visit(tab, '/b')).toMatchObject({ status: 3, detail: 0 });
});

test('a path leaves once, and only where the site learns paths', async ({ tab, addSite }) => {
  const site = await addSite({ learnPaths: true, keepParams: ['v'] });
  await site.visit(tab, '/%E4%BD%A0%E5%A5%BD/?id=1&v=2');
  await expect.poll(async () => (await site.query('pages')).rows[0].path).toBe('/你好?v=2');
  await site.visit(tab, '/你好?v=2');
  await settle(tab);
  expect(site.requests.filter(({ url }) => url.endsWith('/name'))).toHaveLength(1);
});

test('ten tabs that open together are one visitor', async ({ openBrowser, addSite }) => {
  const browser = await openBrowser();
  const tabs = [];
  while (tabs.length < 10) tabs.push(await browser.newTab());
  const site = await addSite();
  // Each tab's `load` waits for an image, and all ten images come in the same moment.
  const held: (() => void)[] = [];
  site.serve = async (path) => {
    const gate = site.url('/gate.png', `gate${path.slice(1)}.localhost`);
    if (path !== '/gate.png') return html(`${site.tag}<img src="${gate}">`);
    await new Promise<void>((resolve) => held.push(resolve) === tabs.length && held.forEach((release) => release()));
    return new Response();
  };
  for (const [index, tab] of tabs.entries())
    await tab.evaluate(`void setTimeout(() => location.assign('${site.url(`/${index}`)}'))`);
  await site.expectTotals(10, 1);
});
