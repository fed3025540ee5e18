import type { Page } from '@playwright/test';
import { hashPage } from '@/lib/protocol/page';
import { decodeReading, type ReadingMessage } from '@/lib/protocol/reading';
import { expect, html, test as embedTest, type TestSite } from '@/tests/support/embed';

const SECOND = 1_000;
const MINUTE = 60 * SECOND;

/** Five screens high. */
const ARTICLE = '<main style="height: 5000px"></main>';
const PAGES = ['/', '/a', '/b'];

type Told = Omit<ReadingMessage, 'pageHash'> & { page: string | undefined };

const first = (seconds: number, depth: number, rest: Partial<Told> = {}): Told => ({
  page: '/',
  isFirst: true,
  isNowRead: false,
  seconds,
  depth,
  ...rest,
});
const later = (seconds: number, depth: number, rest: Partial<Told> = {}) =>
  first(seconds, depth, { isFirst: false, ...rest });

/** Playwright keeps every page visible, so the page is told otherwise. */
function setVisibility(state: DocumentVisibilityState) {
  Object.defineProperty(document, 'visibilityState', { value: state, configurable: true });
  document.dispatchEvent(new Event('visibilitychange'));
}

function readerOf(page: Page, site: TestSite, body: string) {
  const told: Told[] = [];
  const { toFootfall } = site;
  const reader = {
    site,
    /** Stands between the browser and Footfall for reading messages. */
    relay: toFootfall as (request: Request) => Response | Promise<Response>,
    wait: (ms: number) => page.clock.fastForward(ms),
    hide: () => page.evaluate(setVisibility, 'hidden' as const),
    show: () => page.evaluate(setVisibility, 'visible' as const),
    scroll: (top: number, selector = 'html') =>
      page.evaluate(`new Promise((resolve) => {
        addEventListener('scroll', () => resolve(), { capture: true, once: true });
        document.querySelector('${selector}').scrollTop = ${top};
      })`),
    resize: (height: number) => page.evaluate(`document.querySelector('main').style.height = '${height}px'`),
    /** Runs code that changes the route, and waits until the view is reported. */
    route: (code: string) => site.next(() => page.evaluate(code).then(() => page.clock.runFor(100))),
    /** Exactly these messages were sent. A request of the test's own gives one more its chance to arrive. */
    async expectTold(...messages: Told[]) {
      await expect.poll(() => told).toEqual(messages);
      await page.evaluate(`fetch('/').then((response) => response.text())`);
      expect(told).toEqual(messages);
    },
  };
  site.serve = () => html(`<body style="margin: 0">${body}${site.tag}`);
  site.toFootfall = async (request) => {
    if (!request.url.endsWith('/reading')) return toFootfall(request);
    const decoded = decodeReading(new Uint8Array(await request.clone().arrayBuffer()));
    const response = await reader.relay(request);
    if (decoded.ok) {
      const { pageHash, ...gains } = decoded.reading;
      told.push({ page: PAGES.find((each) => hashPage(each) === pageHash), ...gains });
    }
    return response;
  };
  return reader;
}

const test = embedTest.extend<{ addReader(body?: string, settings?: object): Promise<ReturnType<typeof readerOf>> }>({
  viewport: { width: 1_000, height: 1_000 },
  async addReader({ page, addSite }, use) {
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(Date.now());
    await use(async (body = ARTICLE, settings = {}) =>
      readerOf(page, await addSite({ measureReading: true, ...settings }), body),
    );
  },
});

test('a reader who comes back to a tab adds time and no view', async ({ page, addReader }) => {
  const { site, wait, hide, show, scroll, expectTold } = await addReader();
  await site.visit(page);
  await scroll(3_000);
  await scroll(0);
  await wait(10 * SECOND);
  await hide();
  await expectTold(first(10, 80));
  await wait(10 * MINUTE);
  await show();
  await wait(20 * SECOND);
  await hide();
  await expectTold(first(10, 80), later(20, 0, { isNowRead: true }));
  await show();
  await scroll(4_000);
  await wait(5 * SECOND);
  await hide();
  // Nothing is gained between this and leaving.
  await page.goto(site.url('/', 'elsewhere.localhost'));
  await expectTold(first(10, 80), later(20, 0, { isNowRead: true }), later(5, 20));
  expect((await site.query('reading')).reading).toEqual({
    measuredViews: 1,
    secondsPerView: 35,
    scrollDepth: 1,
    readShare: 1,
  });
});

test('time pauses after 2 minutes without input, and stops at 30 minutes', async ({ page, addReader }) => {
  const { site, wait, hide, show, expectTold } = await addReader();
  await site.visit(page);
  await wait(10 * MINUTE);
  await page.keyboard.press('Shift');
  await wait(30 * SECOND);
  await hide();
  await expectTold(first(150, 20));
  await show();
  for (let step = 1; step <= 20; step++) {
    await wait(100 * SECOND);
    await page.mouse.move(step, step);
  }
  await hide();
  await expectTold(first(150, 20), later(1_650, 0));
});

test('a page that fits the screen has a depth of 1, and is read after 15 seconds', async ({ page, addReader }) => {
  const { site, wait, hide, show, expectTold } = await addReader('<p>Short');
  await site.visit(page);
  await wait(14 * SECOND);
  await hide();
  await expectTold(first(14, 100));
  await show();
  await wait(SECOND);
  await hide();
  await expectTold(first(14, 100), later(1, 0, { isNowRead: true }));
});

test('content that comes late counts as page, and content that goes adds no depth', async ({ page, addReader }) => {
  const { site, wait, hide, show, resize, scroll, expectTold } = await addReader('<main></main>');
  await site.visit(page);
  await wait(SECOND);
  await resize(10_000);
  await wait(19 * SECOND);
  await hide();
  await expectTold(first(20, 10));
  await show();
  await scroll(4_000);
  await scroll(0);
  await resize(5_000);
  await hide();
  await expectTold(first(20, 10), later(0, 40));
});

for (const [layout, scroller, body] of [
  [
    'an element beside a sidebar',
    '#content',
    `<div style="display: flex; height: 100vh; margin-bottom: 8px">
      <nav style="width: 200px; overflow: auto"><p style="height: 9000px"></nav>
      <div id="content" style="flex: 1; overflow: auto">${ARTICLE}</div>
    </div><div style="position: fixed; inset: 0"></div>`,
  ],
  [
    'its body',
    'body',
    `<style>html { height: 100%; overflow: hidden } body { height: 100%; overflow: auto }</style>${ARTICLE}`,
  ],
  [
    'the window, around a long listing',
    'html',
    '<main style="height: 5000px"><pre style="margin: 0; height: 900px; overflow: auto"><p style="height: 90000px">',
  ],
] as const) {
  test(`depth follows a page that scrolls ${layout}`, async ({ page, addReader }) => {
    const { site, hide, show, scroll, expectTold } = await addReader(body);
    await site.visit(page);
    await hide();
    await expectTold(first(0, 20));
    await show();
    await scroll(2_000, scroller);
    await hide();
    await expectTold(first(0, 20), later(0, 40));
  });
}

test('a route change tells of the old page, though it is gone by then', async ({ page, addReader }) => {
  const { site, wait, scroll, resize, route, expectTold } = await addReader();
  await site.visit(page);
  await scroll(1_000);
  await wait(20 * SECOND);
  await route(`document.querySelector('main').style.height = '10px'; history.pushState(0, '', '/a')`);
  await expectTold(first(20, 40));

  // This router empties the page on a click, and changes the address once the next one has come.
  await resize(4_000);
  await wait(20 * SECOND);
  await page.mouse.click(5, 5);
  await resize(10);
  await wait(SECOND);
  await route(`history.pushState(0, '', '/b')`);
  await expectTold(first(20, 40), first(21, 25, { page: '/a' }));

  // And this one needs no click.
  await resize(2_000);
  await wait(20 * SECOND);
  await resize(10);
  await page.clock.runFor(500);
  await route(`history.pushState(0, '', '/')`);
  await expectTold(first(20, 40), first(21, 25, { page: '/a' }), first(21, 50, { page: '/b' }));
});

test('a new route does not take over the old page’s place, and a redirect is no view', async ({ page, addReader }) => {
  const { site, wait, hide, scroll, route, expectTold } = await addReader();
  await site.visit(page);
  await scroll(4_000);
  await route(`history.pushState(0, '', '/b'); history.replaceState(0, '', '/a')`);
  await wait(SECOND);
  await scroll(2_000);
  await scroll(0);
  await wait(20 * SECOND);
  await page.evaluate(`history.pushState(0, '', '/b'); history.replaceState(0, '', '/a')`);
  await expectTold(first(0, 100), first(21, 20, { page: '/a' }));
  await wait(5 * SECOND);
  await hide();
  await expectTold(first(0, 100), first(21, 20, { page: '/a' }), later(5, 0, { page: '/a' }));
});

test('a return from the back/forward cache is another view', async ({ page, addReader }) => {
  const { site, wait, hide, expectTold } = await addReader();
  await site.visit(page);
  await wait(7 * SECOND);
  await site.next(() => page.evaluate(`void (location.href = '/a')`));
  await expectTold(first(7, 20));
  await site.next(() => page.evaluate('history.back()'));
  await expectTold(first(7, 20), first(0, 20, { page: '/a' }));
  await wait(3 * SECOND);
  await hide();
  await expectTold(first(7, 20), first(0, 20, { page: '/a' }), first(3, 20));
});

test('a tab in the background is measured from when it is shown, if ever', async ({ page, addReader }) => {
  const { site, wait, hide, show, expectTold } = await addReader();
  await page.addInitScript(setVisibility, 'hidden' as const);
  await site.visit(page, '/a');
  await wait(MINUTE);
  await site.visit(page);
  await wait(MINUTE);
  await show();
  await wait(4 * SECOND);
  await hide();
  await expectTold(first(4, 20));
  expect(await site.query('reading')).toMatchObject({ measuredShare: 0.5 });
});

test('a browser that is not counted tells nothing', async ({ page, addReader }) => {
  const { site, wait, hide, show, expectTold } = await addReader(ARTICLE, { honourDoNotTrack: true });
  await site.visit(page);
  await wait(20 * SECOND);
  await page.evaluate(`localStorage.setItem('footfall:${site.id}:ignore', '1')`);
  await hide();
  await expectTold();

  await page.evaluate('localStorage.clear()');
  await page.addInitScript(`Object.defineProperty(navigator, 'doNotTrack', { value: '1' })`);
  await show();
  await page.evaluate(`Object.defineProperty(navigator, 'doNotTrack', { value: '1' }), 0`);
  await page.goto(site.url('/a'));
  await wait(20 * SECOND);
  await hide();
  await expectTold();
});

test('no time is added without its view', async ({ page, host, addReader }) => {
  const reader = await addReader();
  const { site, wait, hide, show, expectTold } = reader;
  const headers = { 'access-control-allow-origin': '*' };
  const warned = () => page.waitForEvent('console', (message) => message.type() === 'warning');

  site.relay = () => Response.json({ counted: false }, { status: 429, headers });
  await Promise.all([warned(), site.visit(page, '/a')]);
  await wait(20 * SECOND);
  await hide();
  await expectTold();

  site.relay = host.answer;
  reader.relay = () => new Response('Bad gateway', { status: 502, headers });
  await site.visit(page);
  await wait(5 * SECOND);
  await Promise.all([warned(), hide()]);
  await show();
  await wait(20 * SECOND);
  await hide();
  await expectTold(first(5, 20));
});
