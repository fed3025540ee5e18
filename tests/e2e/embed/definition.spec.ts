import type { Page } from '@playwright/test';
import { devices } from '@playwright/test';
import { expect, html, settle, test } from '@/tests/support/embed';

const stored = (page: Page) => page.evaluate(() => ({ ...localStorage }));

test('five loads of a page are five views by one visitor', async ({ page, addSite }) => {
  const site = await addSite();
  for (let load = 0; load < 5; load++) await site.visit(page);
  expect(site.reports.map(({ status }) => status)).toEqual([1, 4, 4, 4, 4]);
  await site.expectTotals(5, 1);
});

test('each browser or private window is a visitor, though all share an address', async ({
  page,
  addSite,
  otherBrowser,
}) => {
  const site = await addSite();
  await site.visit(page);
  await site.visit(await otherBrowser());
  await site.expectTotals(2, 2);
  await site.visit(await otherBrowser({ userAgent: devices['Pixel 7'].userAgent, isMobile: true }));
  await site.expectTotals(3, 3);
});

test('clearing site data makes a new visitor', async ({ page, addSite }) => {
  const site = await addSite();
  await site.visit(page);
  await page.evaluate(() => localStorage.clear());
  await site.visit(page);
  await site.expectTotals(2, 2);
});

test('two pages have a visitor each, and the site one', async ({ page, addSite }) => {
  const site = await addSite();
  await site.visit(page, '/a');
  expect(await site.visit(page, '/b')).toMatchObject({ status: 3, detail: 2 });
  await site.expectTotals(2, 1);
  expect((await site.query('pages')).rows).toMatchObject([{ visitorDays: 1 }, { visitorDays: 1 }]);
});

test('a second round of 30 pages adds no page visitor', async ({ page, addSite }) => {
  const site = await addSite();
  for (let view = 0; view < 60; view++) await site.visit(page, `/post/${view % 30}`);
  expect(site.reports.slice(30).map(({ status }) => status)).toEqual(Array(30).fill(4));
  await site.expectTotals(60, 1);
  const sizes = Object.entries(await stored(page)).map(([key, value]) => [key.split(':')[2], atob(value).length]);
  expect(Object.fromEntries(sizes)).toEqual({ 1: 15, 2: 108, era: 1 });
});

for (const [fault, code] of Object.entries({
  named: `Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError') } })`,
  read: `Storage.prototype.getItem = () => { throw new Error('No') }`,
  written: `Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }`,
})) {
  test(`storage that throws when ${fault} counts views and no visitor`, async ({ page, addSite }) => {
    const site = await addSite({ publicCounts: true });
    await page.addInitScript(code);
    for (let load = 0; load < 3; load++) expect(await site.visit(page)).toMatchObject({ status: 4, detail: 1 });
    await site.expectTotals(3, 0);
  });
}

test('a report is ten bytes, with no cookie, referrer or preflight', async ({ page, context, addSite }) => {
  const site = await addSite();
  await context.addCookies([{ name: 'session', value: 'secret', url: site.footfall }]);
  await site.visit(page, '/private/path?token=1', 'https://example.org/where');
  await settle(page);
  const [, hit, ...others] = site.requests;
  expect(others).toEqual([]);
  expect([hit!.method, hit!.url]).toEqual(['POST', site.src.replace('t.js', 'hit')]);
  expect((await hit!.arrayBuffer()).byteLength).toBe(10);
  expect([hit!.headers.get('cookie'), hit!.headers.get('referer')]).toEqual([null, null]);
  expect(await context.cookies(site.url())).toEqual([]);
});

test('a site without the detail byte always gets 0', async ({ page, addSite }) => {
  const site = await addSite({ sendDetail: false });
  await site.visit(page, '/a');
  expect(await site.visit(page, '/b')).toMatchObject({ status: 3, detail: 0 });
});

test('a path leaves once, and only where the site learns paths', async ({ page, addSite }) => {
  const site = await addSite({ learnPaths: true, keepParams: ['v'] });
  await site.visit(page, '/%E4%BD%A0%E5%A5%BD/?id=1&v=2');
  await expect.poll(async () => (await site.query('pages')).rows[0].path).toBe('/你好?v=2');
  await site.visit(page, '/你好?v=2');
  await settle(page);
  expect(site.requests.filter(({ url }) => url.endsWith('/name'))).toHaveLength(1);
});

test('ten tabs that open together are one visitor', async ({ context, addSite }) => {
  const tabs = await Promise.all(Array.from({ length: 10 }, () => context.newPage()));
  const site = await addSite();
  // Each tab's `load` waits for an image, and all ten images come in the same moment.
  const held: (() => void)[] = [];
  site.serve = async (path) => {
    const gate = site.url('/gate.png', `gate${path.slice(1)}.localhost`);
    if (path !== '/gate.png') return html(`${site.tag}<img src="${gate}">`);
    await new Promise<void>((resolve) => held.push(resolve) === tabs.length && held.forEach((release) => release()));
    return new Response();
  };
  await Promise.all(tabs.map((tab, index) => tab.goto(site.url(`/${index}`))));
  await site.expectTotals(10, 1);
});
