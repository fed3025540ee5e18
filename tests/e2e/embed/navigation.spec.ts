import { STILL_LOADING, decodeTiming } from '@/lib/protocol/timing';
import type { Tab } from '@/tests/support/browser-tab';
import { expect, html, settle, test, type TestSite } from '@/tests/support/every-browser';

/** Pages whose `load` never fires. */
function neverLoad(site: TestSite) {
  site.serve = (path) => (path === '/slow.png' ? new Promise(() => {}) : html(`${site.tag}<img src="/slow.png">`));
}

/** Comes to `path` from a page of another site. */
async function arrive(tab: Tab, site: TestSite, path: string) {
  const { serve } = site;
  site.serve = () => html('');
  await tab.goto(site.url('/', 'elsewhere.localhost'));
  site.serve = serve;
  const report = await site.next(() => leave(tab, `location.assign('${site.url(path)}')`));
  expect(report.source).toBe(1);
  return report;
}

/** Runs code that takes the page away, once the browser has answered the test. */
const leave = (tab: Tab, code: string) => tab.evaluate(`void setTimeout(() => ${code}, 100)`);

const addScript = (tab: Tab, src: string) =>
  tab.evaluate(`new Promise((resolve) => {
    document.head.append(Object.assign(document.createElement('script'), { src: '${src}', onload: () => resolve() }));
  })`);

for (const hasNavigationApi of [true, false]) {
  test.describe(`${hasNavigationApi ? 'with any' : 'without the'} Navigation API`, () => {
    const pageOf =
      (site: TestSite, code = '') =>
      () =>
        html(`<script>${hasNavigationApi ? '' : 'window.navigation = undefined;'}${code}</script>${site.tag}`);

    test('a change of query or anchor is no view', async ({ tab, addSite }) => {
      const site = await addSite();
      site.serve = pageOf(site);
      await site.visit(tab, '/p#1');
      for (const step of [`location.hash = '2'`, ...[1, 2].map((a) => `history.replaceState(0, '', '?a=${a}')`)]) {
        await tab.evaluate(step);
        await settle(tab);
      }
      await site.expectViews(tab, ['/p']);
    });

    test('a page that stays counts before it is replaced, and a redirect does not', async ({ tab, addSite }) => {
      const site = await addSite();
      site.serve = pageOf(site);
      await arrive(tab, site, '/login');
      await settle(tab);
      await site.next(() => tab.evaluate(`history.replaceState(0, '', '/home')`));
      await tab.evaluate(`history.pushState(0, '', '/old'); history.replaceState(0, '', '/new')`);
      await site.expectViews(tab, ['/login', '/home', '/new']);
      expect(site.reports[1]).toMatchObject({ source: 0, timeToFirstByte: 0, loadTime: 0 });
    });

    test('a router that saved pushState before the tracker loaded is followed', async ({ tab, addSite }) => {
      const site = await addSite();
      site.serve = pageOf(site, 'window.push = history.pushState.bind(history)');
      await site.visit(tab, '/a');
      await tab.evaluate(`push(0, '', '/b')`);
      await site.expectViews(tab, ['/a', '/b']);
    });

    test('hash routes count, Back included', async ({ tab, addSite }) => {
      const site = await addSite();
      site.serve = pageOf(site);
      await site.visit(tab, '/#/a');
      await site.next(() => tab.evaluate(`location.hash = '/b'`));
      await tab.evaluate('history.back()');
      await site.expectViews(tab, ['/#/a', '/#/b', '/#/a']);
    });
  });
}

test('a theme with a global of its own named navigation is counted', async ({ tab, addSite }) => {
  const site = await addSite();
  site.serve = () => html(`<script>var navigation = { isOpen: false }</script>${site.tag}`);
  await site.visit(tab, '/a');
  await tab.evaluate(`history.pushState(0, '', '/b')`);
  await site.expectViews(tab, ['/a', '/b']);
});

test('a second copy of the script does nothing, under either name', async ({ tab, addSite }) => {
  const site = await addSite();
  site.serve = () => html(`<h1 id="footfall"></h1>${site.tag}${site.tag}`);
  await site.visit(tab, '/a');
  await addScript(tab, site.src.replace('t.js', 'busuanzi.pure.mini.js'));
  await tab.evaluate(`history.pushState(0, '', '/b')`);
  await site.expectViews(tab, ['/a', '/b']);
});

test('a redirect as the page starts is one view, which keeps its source', async ({ tab, addSite }) => {
  const site = await addSite();
  site.serve = () => html(`<script src="${site.src}"></script><script>history.replaceState(0, '', '/home')</script>`);
  await site.visit(tab, '/?utm_source=chatgpt.com');
  await site.expectViews(tab, ['/home']);
  expect((await site.query('breakdown/source')).rows).toMatchObject([{ name: 'ChatGPT' }]);
});

test('a return from the back/forward cache is a view', async ({ tab, addSite }) => {
  const site = await addSite();
  await arrive(tab, site, '/a');
  // A browser is free to drop a page from that cache. It then loads it again, which gives timings.
  let back;
  let trips = 0;
  do {
    await site.visit(tab, '/b');
    back = await site.next(() => leave(tab, 'history.back()'));
  } while (++trips < 5 && back.timeToFirstByte !== 0);
  expect(back).toMatchObject({ status: 4, source: 0, timeToFirstByte: 0, pageHash: site.reports[0]!.pageHash });
  await site.expectTotals(1 + 2 * trips, 1);
});

test('a reload is within the site, and both timings are measured', async ({ tab, addSite }) => {
  const site = await addSite();
  const first = await arrive(tab, site, '/');
  const entry = (await tab.evaluate(
    `performance.getEntriesByType('navigation')[0].toJSON()`,
  )) as PerformanceNavigationTiming;
  expect((decodeTiming(first.timeToFirstByte)! + 1) / (entry.responseStart + 1)).toBeCloseTo(1, 1);
  expect((decodeTiming(first.loadTime)! + 1) / (entry.loadEventStart + 1)).toBeCloseTo(1, 1);
  expect(await site.next(() => tab.reload())).toMatchObject({ source: 0 });
});

test('a visitor who leaves before load is counted', async ({ tab, addSite }) => {
  const site = await addSite();
  neverLoad(site);
  await tab.goto(site.url(), { waitUntil: 'domcontentloaded' });
  expect(await site.next(() => tab.goto('about:blank'))).toMatchObject({ status: 1, loadTime: STILL_LOADING });
  await site.expectTotals(1, 1);
});

test('a page that never loads reports after three seconds', async ({ tab, addSite }) => {
  const site = await addSite();
  neverLoad(site);
  const report = await site.next(() => tab.goto(site.url(), { waitUntil: 'domcontentloaded' }));
  expect(report.loadTime).toBe(STILL_LOADING);
});

test('a route change before load counts both pages', async ({ tab, addSite }) => {
  const site = await addSite();
  neverLoad(site);
  await tab.goto(site.url('/a'), { waitUntil: 'domcontentloaded' });
  await settle(tab);
  await tab.evaluate(`history.pushState(0, '', '/b')`);
  await site.expectViews(tab, ['/a', '/b']);
});

test('a script added after load counts the page', async ({ tab, addSite }) => {
  const site = await addSite();
  site.serve = () => html('');
  await tab.goto(site.url('/a'));
  await addScript(tab, site.src);
  await site.expectViews(tab, ['/a']);
  expect(decodeTiming(site.reports[0]!.loadTime)).not.toBeNull();
});
