/** What themes made for busuanzi expect of its script. themes.spec.ts has real ones. */
import { COUNT_NAMES } from '@/lib/protocol/counts';
import { expect, html, test, type TestSite } from '@/tests/support/embed';

const SITE_VIEWS = '<b id="busuanzi_value_site_pv">…</b>';
const REFRESH = `bszCaller.fetch('//busuanzi.ibruce.info/busuanzi?jsonpCallback=BusuanziCallback', (counts) => {
  (window.got ??= []).push({ ...counts });
  bszTag.texts({ ...counts, site_pv: counts.site_pv + 1000 });
  bszTag.shows();
})`;

/** Serves a page whose `load`, and so its report, waits until the returned function is called. */
function serveSlowPage(site: TestSite, body: string) {
  let release = () => {};
  const picture = new Promise<Response>((resolve) => (release = () => resolve(new Response())));
  // The tracker gives up on `load` after 3 s, which a busy machine may need for a test's own steps.
  const patient = `<script>{
    const original = setTimeout;
    setTimeout = (run, ms, ...rest) => (ms >= 3000 ? 0 : original(run, ms, ...rest));
  }</script>`;
  site.serve = (path) => (path === '/slow.png' ? picture : html(`${patient}${body}<img src="/slow.png">`));
  return release;
}

test('counters are filled before a slow page has loaded, with the view that it will count', async ({
  page,
  addSite,
}) => {
  const site = await addSite({ publicCounts: true });
  const counters = COUNT_NAMES.map((name) => `<b data-footfall-count="${name}"></b>`).join('');
  // A first use, a new page and a page seen before.
  for (const path of ['/a', '/b', '/a']) {
    const before = site.reports.length;
    const release = serveSlowPage(site, site.tag + counters);
    await page.goto(site.url(path), { waitUntil: 'domcontentloaded' });
    await expect(page.locator('b')).toHaveText(COUNT_NAMES.map(() => /\d/));
    const early = await page.locator('b').allTextContents();
    expect(site.reports).toHaveLength(before);
    await site.next(async () => release());
    await expect.poll(() => page.evaluate('footfall.counts.counted')).toBe(true);
    expect(await page.locator('b').allTextContents()).toEqual(early);
  }
  await site.expectViews(page, ['/a', '/b', '/a']);
  await site.expectTotals(3, 1);
});

test('a slow page without counters sends only its report', async ({ page, addSite }) => {
  const site = await addSite({ publicCounts: true });
  const release = serveSlowPage(site, `${site.tag}<p class="cjk-font">`);
  await page.goto(site.url(), { waitUntil: 'domcontentloaded' });
  await site.expectViews(page, []);
  await site.next(async () => release());
  expect(site.requests.map(({ url }) => url.split('/').at(-1))).toEqual(['t.js', 'hit']);
});

test('the report’s reply corrects an early count, unless the theme has changed it', async ({
  page,
  addSite,
  otherBrowser,
}) => {
  const site = await addSite({ publicCounts: true });
  const release = serveSlowPage(site, `${site.tag}${SITE_VIEWS}<b id="busuanzi_value_page_pv"></b>`);
  await page.goto(site.url(), { waitUntil: 'domcontentloaded' });
  await expect(page.locator('b')).toHaveText(['1', '1']);
  await page.evaluate(`busuanzi_value_site_pv.textContent = '10,001'`);
  site.serve = () => html(site.tag);
  await site.visit(await otherBrowser());
  release();
  await expect(page.locator('b')).toHaveText(['10,001', '2']);
});

test('bszCaller.fetch gives each page’s counts, and counts no view', async ({ page, addSite }) => {
  const site = await addSite({ publicCounts: true });
  site.serve = () =>
    html(`${SITE_VIEWS}<script src="${site.src}"></script><script>${REFRESH}; window.ranOn = true</script>`);
  await site.visit(page, '/a');
  await expect(page.locator('b')).toHaveText('1001');
  expect(await page.evaluate('ranOn')).toBe(true);
  await page.evaluate(`history.pushState(0, '', '/b'); ${REFRESH}`);
  await expect(page.locator('b')).toHaveText('1002');
  await page.evaluate(`${REFRESH}; history.pushState(0, '', '/a')`);
  await expect(page.locator('b')).toHaveText('1003');
  await page.evaluate(REFRESH);
  await expect
    .poll(() => page.evaluate('got'))
    .toEqual([
      { site_pv: 1, site_uv: 1, page_pv: 1 },
      { site_pv: 2, site_uv: 1, page_pv: 1 },
      { site_pv: 3, site_uv: 1, page_pv: 2 },
      { site_pv: 3, site_uv: 1, page_pv: 2 },
    ]);
  await site.expectViews(page, ['/a', '/b', '/a']);
});

test('bszCaller.fetch answers before a slow page has loaded, and a browser that is not counted', async ({
  page,
  addSite,
}) => {
  const site = await addSite({ publicCounts: true });
  const body = `<script src="${site.src}"></script><script>${REFRESH}</script>`;
  const release = serveSlowPage(site, body);
  await page.goto(site.url(), { waitUntil: 'domcontentloaded' });
  await expect.poll(() => page.evaluate('window.got')).toEqual([{ site_pv: 1, site_uv: 1, page_pv: 1 }]);
  await site.next(async () => release());

  await page.evaluate(`localStorage['footfall:${site.id}:ignore'] = '1'`);
  await page.reload();
  await expect.poll(() => page.evaluate('window.got')).toEqual([{ site_pv: 1, site_uv: 1, page_pv: 1 }]);
  await site.expectViews(page, ['/']);
});

test('with counters off, a theme’s script runs on and the console says why it got nothing', async ({
  page,
  addSite,
}) => {
  const site = await addSite();
  site.serve = () =>
    html(`<script src="${site.src}"></script><script>${REFRESH}; bszTag.hides(); window.ranOn = true</script>`);
  const warning = page.waitForEvent('console', (message) => message.text().startsWith('Footfall'));
  await site.visit(page);
  expect((await warning).text()).toBe('Footfall: counters are off for this site');
  expect(await page.evaluate('ranOn')).toBe(true);
});

test('bszTag hides and shows the containers', async ({ page, addSite }) => {
  const site = await addSite({ publicCounts: true });
  site.serve = () => html(`${site.tag}<p id="busuanzi_container_site_pv">${SITE_VIEWS}</p>`);
  await site.visit(page);
  await expect(page.locator('b')).toHaveText('1');
  const displayAfter = (call: string) => page.evaluate(`${call}; busuanzi_container_site_pv.style.display`);
  expect([await displayAfter('bszTag.hides()'), await displayAfter('bszTag.shows()')]).toEqual(['none', 'inline']);
});
