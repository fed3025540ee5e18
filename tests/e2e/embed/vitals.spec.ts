/** Core Web Vitals, measured by the real library in Chromium. */
import type { Page } from '@playwright/test';
import { formatHash, hashPage } from '@/lib/protocol/page';
import { decodeVitals } from '@/lib/protocol/vitals';
import { expect, html, script, settle, test, type TestSite } from '@/tests/support/embed';

const CONTENT = '<h1>A heading that is the largest paint</h1>';

const requestsFor = (site: TestSite, route: string) => site.requests.filter(({ url }) => url.endsWith(`/${route}`));

/** Waits until the second script has come and has been told of the first paint. */
async function open(page: Page, site: TestSite, path = '/a') {
  const loaded = page.waitForResponse((response) => response.url().endsWith('/vitals.js') && response.ok());
  await site.visit(page, path);
  const url = (await loaded).url();
  await page.evaluate(`import('${url}').catch(() => {})`);
  await page.waitForFunction(`performance.getEntriesByName('first-contentful-paint').length`);
  await settle(page);
}

/** Playwright keeps every tab visible. */
function setVisibility(page: Page, state: string) {
  return page.evaluate(`
    Object.defineProperty(document, 'visibilityState', { value: '${state}', configurable: true });
    document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));`);
}

test('a page load reports once, for the page that was loaded', async ({ page, addSite }) => {
  const site = await addSite({ measureVitals: true });
  const block = 'for (const end = performance.now() + 250; performance.now() < end; );';
  site.serve = () => html(`${site.tag}<div id="gap"></div>${CONTENT}<button onclick="${block}">Slow</button>`);
  await open(page, site);
  const waitForEntry = (type: string, name: string) =>
    page.evaluate(`new Promise((seen) => {
      const observer = new PerformanceObserver((list) => list.getEntriesByName('${name}').length && seen());
      observer.observe({ type: '${type}', buffered: true });
    })`);
  await page.evaluate(`document.getElementById('gap').style.height = '300px'`);
  await waitForEntry('layout-shift', '');
  await page.getByRole('button').click();
  await waitForEntry('event', 'click');
  await site.next(() => page.evaluate(`history.pushState(0, '', '/b')`));
  expect(requestsFor(site, 'vitals')).toEqual([]);

  for (const state of ['hidden', 'visible', 'hidden']) await setVisibility(page, state);
  const one = { samples: 1 };
  await expect.poll(() => site.query('vitals')).toMatchObject({ lcp: one, inp: one, cls: one });
  const { inp, cls } = await site.query('vitals');
  expect(inp.p75).toBeGreaterThan(200);
  expect(cls.p75).toBeGreaterThan(0);
  expect((await site.query('vitals/pages')).rows).toMatchObject([{ hash: formatHash(hashPage('/a')) }]);

  await page.goto('about:blank');
  await settle(page);
  const [sent, ...others] = requestsFor(site, 'vitals');
  expect(others).toEqual([]);
  const body = new Uint8Array(await sent!.arrayBuffer());
  expect([body.length, decodeVitals(body).pageHash]).toEqual([8, hashPage('/a')]);
  expect(['referer', 'cookie', 'content-type'].filter((name) => sent!.headers.has(name))).toEqual([]);
});

const WAYS: Record<string, (site: TestSite, copy: string) => TestSite['serve']> = {
  'behind a proxy': (site) => (path, request) =>
    path.includes('/ff/') ? site.proxy(request) : html(`<script defer src="/any/ff/t.js"></script>${CONTENT}`),
  'from a copy of the tracker': (_site, copy) => (path) => {
    if (path === '/cache/t.js') return script(copy);
    if (path.startsWith('/cache/')) return new Response('Not found', { status: 404 });
    return html(`<script defer src="/cache/t.js"></script>${CONTENT}`);
  },
  'under a policy that asks for a nonce and trusted types': (site) => () =>
    html(`<script defer nonce="abc" src="${site.src}"></script>${CONTENT}`, {
      'content-security-policy': `script-src 'nonce-abc' 'unsafe-eval'; connect-src ${site.footfall}; require-trusted-types-for 'script'`,
    }),
};

for (const [way, serve] of Object.entries(WAYS)) {
  test(`leaving a page reports ${way}`, async ({ page, host, addSite }) => {
    const site = await addSite({ measureVitals: true });
    const copy = await host.answer(new Request(site.src, { headers: { host: new URL(site.src).host } }));
    site.serve = serve(site, await copy.text());
    await open(page, site);
    await page.goto('about:blank');
    await expect.poll(() => site.query('vitals')).toMatchObject({ lcp: { samples: 1 }, inp: null });
    const isProxied = way === 'behind a proxy';
    expect(site.requests.filter(({ headers }) => headers.has('via') !== isProxied)).toEqual([]);
  });
}

test('nothing is loaded where the setting is off, or for a reader who opted out', async ({ page, addSite }) => {
  const off = await addSite();
  await off.visit(page);
  await settle(page);
  expect(requestsFor(off, 'vitals.js')).toEqual([]);

  const site = await addSite({ measureVitals: true });
  site.serve = () => html(site.tag + CONTENT);
  await open(page, site);
  await page.evaluate(`localStorage.setItem('footfall:${site.id}:ignore', '1')`);
  const fetched: string[] = [];
  page.on('request', (request) => fetched.push(request.url()));
  await page.reload();
  await settle(page);
  expect(fetched.filter((url) => url.includes('vitals'))).toEqual([]);
  expect(requestsFor(site, 'vitals')).toEqual([]);
});
