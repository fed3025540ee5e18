import { STILL_LOADING, decodeTiming } from '@/lib/protocol/timing';
import { expect, html, settle, test, type TestSite } from '@/tests/support/embed';

/** Pages whose `load` never fires. */
function neverLoad(site: TestSite) {
  site.serve = (path) => (path === '/slow.png' ? new Promise(() => {}) : html(`${site.tag}<img src="/slow.png">`));
}

for (const hasNavigationApi of [true, false]) {
  test.describe(`${hasNavigationApi ? 'with' : 'without'} the Navigation API`, () => {
    test.beforeEach(async ({ page }) => {
      if (!hasNavigationApi) await page.addInitScript('window.navigation = undefined');
    });

    test('a change of query or anchor is no view', async ({ page, addSite }) => {
      const site = await addSite();
      await site.visit(page, '/p#1');
      for (const step of [`location.hash = '2'`, ...[1, 2].map((a) => `history.replaceState(0, '', '?a=${a}')`)]) {
        await page.evaluate(step);
        await settle(page);
      }
      await site.expectViews(page, ['/p']);
    });

    test('a page that stays counts before it is replaced, and a redirect does not', async ({ page, addSite }) => {
      const site = await addSite();
      await site.visit(page, '/login', 'https://www.bing.com/');
      await settle(page);
      await site.next(() => page.evaluate(`history.replaceState(0, '', '/home')`));
      await page.evaluate(`history.pushState(0, '', '/old'); history.replaceState(0, '', '/new')`);
      await site.expectViews(page, ['/login', '/home', '/new']);
      expect(site.reports[1]).toMatchObject({ source: 0, timeToFirstByte: 0, loadTime: 0 });
    });

    test('hash routes count, Back included', async ({ page, addSite }) => {
      const site = await addSite();
      await site.visit(page, '/#/a');
      await site.next(() => page.evaluate(`location.hash = '/b'`));
      await page.goBack();
      await site.expectViews(page, ['/#/a', '/#/b', '/#/a']);
    });
  });
}

test('a router that saved pushState before the tracker loaded is followed', async ({ page, addSite }) => {
  const site = await addSite();
  site.serve = () => html(`<script>window.push = history.pushState.bind(history)</script>${site.tag}`);
  await site.visit(page, '/a');
  await page.evaluate(`push(0, '', '/b')`);
  await site.expectViews(page, ['/a', '/b']);
});

test('a theme with a global of its own named navigation is counted', async ({ page, addSite }) => {
  const site = await addSite();
  site.serve = () => html(`<script>var navigation = { isOpen: false }</script>${site.tag}`);
  await site.visit(page, '/a');
  await page.evaluate(`history.pushState(0, '', '/b')`);
  await site.expectViews(page, ['/a', '/b']);
});

test('a second copy of the script does nothing, under either name', async ({ page, addSite }) => {
  const site = await addSite();
  site.serve = () => html(`<h1 id="footfall"></h1>${site.tag}${site.tag}`);
  await site.visit(page, '/a');
  await page.addScriptTag({ url: site.src.replace('t.js', 'busuanzi.pure.mini.js') });
  await page.evaluate(`history.pushState(0, '', '/b')`);
  await site.expectViews(page, ['/a', '/b']);
});

test('a redirect as the page starts is one view, which keeps its source', async ({ page, addSite }) => {
  const site = await addSite();
  site.serve = () => html(`<script src="${site.src}"></script><script>history.replaceState(0, '', '/home')</script>`);
  await site.visit(page, '/?utm_source=chatgpt.com');
  await site.expectViews(page, ['/home']);
  expect((await site.query('breakdown/source')).rows).toMatchObject([{ name: 'ChatGPT' }]);
});

test('a return from the back/forward cache is a view', async ({ page, addSite }) => {
  const site = await addSite();
  await site.visit(page, '/a', 'https://www.bing.com/');
  await site.visit(page, '/b');
  // A page from that cache fires no `load` to wait for.
  const back = await site.next(() => page.goBack({ waitUntil: 'commit' }));
  // Had the page been loaded again, it would have timings.
  expect(back).toMatchObject({ status: 4, source: 0, timeToFirstByte: 0, pageHash: site.reports[0]!.pageHash });
  await site.expectTotals(3, 1);
});

test('a reload is within the site, and both timings are measured', async ({ page, addSite }) => {
  const site = await addSite();
  const first = await site.visit(page, '/', 'https://www.bing.com/');
  const entry = await page.evaluate(() => performance.getEntriesByType('navigation')[0]!.toJSON());
  expect((decodeTiming(first.timeToFirstByte)! + 1) / (entry.responseStart + 1)).toBeCloseTo(1, 1);
  expect((decodeTiming(first.loadTime)! + 1) / (entry.loadEventStart + 1)).toBeCloseTo(1, 1);
  expect(await site.next(() => page.reload())).toMatchObject({ source: 0 });
});

test('a visitor who leaves before load is counted', async ({ page, addSite }) => {
  const site = await addSite();
  neverLoad(site);
  await page.goto(site.url(), { waitUntil: 'domcontentloaded' });
  expect(await site.next(() => page.goto('about:blank'))).toMatchObject({ status: 1, loadTime: STILL_LOADING });
  await site.expectTotals(1, 1);
});

test('a page that never loads reports after three seconds', async ({ page, addSite }) => {
  const site = await addSite();
  neverLoad(site);
  const report = await site.next(() => page.goto(site.url(), { waitUntil: 'domcontentloaded' }));
  expect(report.loadTime).toBe(STILL_LOADING);
});

test('a route change before load counts both pages', async ({ page, addSite }) => {
  const site = await addSite();
  neverLoad(site);
  await page.goto(site.url('/a'), { waitUntil: 'domcontentloaded' });
  await settle(page);
  await page.evaluate(`history.pushState(0, '', '/b')`);
  await site.expectViews(page, ['/a', '/b']);
});

test('a script added after load counts the page', async ({ page, addSite }) => {
  const site = await addSite();
  site.serve = () => html('');
  await page.goto(site.url('/a'));
  await page.addScriptTag({ url: site.src });
  await site.expectViews(page, ['/a']);
  expect(decodeTiming(site.reports[0]!.loadTime)).not.toBeNull();
});
