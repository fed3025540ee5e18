/** Reading with each browser's own events and clock. The rules are tested in reading.spec.ts, on a made-up clock. */
import type { Tab } from '@/tests/support/browser-tab';
import { expect, html, settle, test, type TestSite } from '@/tests/support/every-browser';

/** Five screens high. */
const ARTICLE = '<main style="height: 500vh"></main>';

function serve(site: TestSite, body: string) {
  site.serve = () => html(`<body style="margin: 0">${body}${site.tag}`);
}

const scrollScreens = (tab: Tab, screens: number, selector = 'html') =>
  tab.evaluate(`new Promise((resolve) => {
    addEventListener('scroll', () => resolve(), { capture: true, once: true });
    document.querySelector('${selector}').scrollTop = ${screens} * innerHeight;
  })`);

/** Runs code that takes the page away, once the browser has answered the test. */
const leave = (tab: Tab, code: string) => tab.evaluate(`void setTimeout(() => ${code}, 100)`);

function expectReading(site: TestSite, reading: object) {
  return expect.poll(async () => (await site.query('stats')).reading).toMatchObject(reading);
}

test('leaving for another site tells how far the page was scrolled', async ({ tab, addSite }) => {
  const site = await addSite({ measureReading: true });
  serve(site, ARTICLE);
  await site.visit(tab);
  await scrollScreens(tab, 2);
  await scrollScreens(tab, 0);
  site.serve = () => html('');
  await leave(tab, `location.assign('${site.url('/', 'elsewhere.localhost')}')`);
  await expectReading(site, { measuredViews: 1, scrollDepth: 0.6, readShare: 0 });
});

test('a reload, a link, Back and a route change each end one measured view', async ({ tab, addSite }) => {
  const site = await addSite({ measureReading: true });
  serve(site, ARTICLE);
  await site.visit(tab, '/a');
  const steps = ['location.reload()', `location.assign('/b')`, 'history.back()', `history.pushState(0, '', '/c')`];
  for (const [index, step] of steps.entries()) {
    await site.next(() => leave(tab, step));
    await expectReading(site, { measuredViews: index + 1, scrollDepth: 0.2 });
    await settle(tab);
  }
});

test('an element that scrolls stands for the page', async ({ tab, addSite }) => {
  const site = await addSite({ measureReading: true });
  serve(site, `<div style="height: 100vh; overflow: auto">${ARTICLE}</div>`);
  await site.visit(tab);
  await scrollScreens(tab, 3, 'div');
  await tab.goto('about:blank');
  await expectReading(site, { measuredViews: 1, scrollDepth: 0.8 });
});
