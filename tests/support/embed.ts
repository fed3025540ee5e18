/** Fixtures for the tracker: a website under any host name, with Footfall at stats.localhost. */
import { test as base, expect, type BrowserContext, type BrowserContextOptions, type Page } from '@playwright/test';
import { decodeReport } from '@/lib/protocol/decode-report';
import { hashPage } from '@/lib/protocol/page';
import type { Report } from '@/lib/protocol/report';
import { findChromium } from '@/scripts/services';
import type { Tab } from './browser-tab';
import { startFootfallHost, type FootfallHost, type Handler } from './footfall-host';
import { BROWSER_USER_AGENT } from './reports';

export { expect };

export const CHROMIUM_FLAGS = [
  // No name resolves to anything but this machine.
  '--host-resolver-rules=MAP * 127.0.0.1',
  '--no-proxy-server',
  '--disable-quic',
  // A report that outlives its page loses Playwright's user agent, and headless Chromium's own is a crawler's.
  `--user-agent=${BROWSER_USER_AGENT}`,
];

export const CHROMIUM_OPTIONS = {
  executablePath: findChromium(),
  args: CHROMIUM_FLAGS,
  ignoreDefaultArgs: ['--disable-back-forward-cache'],
};

export function html(body: string, headers: Record<string, string> = {}) {
  return new Response(`<!doctype html>${body}`, {
    headers: { 'content-type': 'text/html; charset=utf-8', ...headers },
  });
}

export function script(code: string) {
  return new Response(code, { headers: { 'content-type': 'text/javascript' } });
}

/** Outlasts the tracker's wait for a route to settle, so that a report that should not be sent has had its chance. */
export async function settle(page: Tab) {
  await page.evaluate('new Promise((resolve) => setTimeout(resolve, 200))');
}

async function openSite(host: FootfallHost, settings: object) {
  // Names under .localhost are secure contexts, as sites on HTTPS are.
  const { id, domain } = await host.api.post('/sites', { domain: 'blog.localhost', ...settings });
  const footfall = `http://stats.localhost:${host.port}`;
  const src = `${footfall}/s/${id}/t.js`;
  const today = () => new Date(host.clock.time ?? Date.now()).getTime();
  const aroundToday = () => [-1, 1].map((days) => new Date(today() + days * 86_400_000).toISOString().slice(0, 10));
  const query = (path: string, [from, to] = aroundToday()) =>
    host.api.get(`/sites/${id}/${path}?from=${from}&to=${to}`);

  const site = {
    id,
    footfall,
    src,
    tag: `<script defer src="${src}"></script>`,
    url: (path = '/', hostname = domain) => `http://${hostname}:${host.port}${path}`,
    /** Answers the website's requests. Every path is a page with the tag, unless a test says otherwise. */
    serve: ((): Response => html(site.tag)) as (path: string, request: Request) => Response | Promise<Response>,
    /** Stands between the browser and Footfall for reports. */
    relay: host.answer,
    /** Every request that reached Footfall. */
    requests: [] as Request[],
    /** The reports that have been answered. */
    reports: [] as Report[],
    query,
    async toFootfall(request: Request) {
      site.requests.push(request.clone());
      if (!request.url.endsWith('/hit')) return host.answer(request);
      const decoded = decodeReport(new Uint8Array(await request.clone().arrayBuffer()));
      try {
        return await site.relay(request);
      } finally {
        if (decoded.ok) site.reports.push(decoded.report);
      }
    },
    /** Passes on a request for a route under `/ff/`, naming Footfall's host as nginx does. */
    proxy(request: Request): Promise<Response> {
      const forwarded = new Request(src.replace('t.js', request.url.split('/ff/')[1]!), request);
      forwarded.headers.set('host', new URL(src).host);
      forwarded.headers.set('via', 'proxy');
      return site.toFootfall(forwarded);
    },
    /** Does `action`, and gives the next report once it is answered. */
    async next(action: () => Promise<unknown>) {
      const before = site.reports.length;
      await action();
      await expect.poll(() => site.reports.length, { intervals: [10] }).toBeGreaterThan(before);
      return site.reports[before]!;
    },
    visit: (page: Tab, path = '/', referer?: string) => site.next(() => page.goto(site.url(path), { referer })),
    /** Exactly these pages were reported, in this order. */
    async expectViews(page: Tab, pages: string[]) {
      await settle(page);
      const named = () =>
        site.reports.map(({ pageHash }) => pages.find((each) => hashPage(each) === pageHash) ?? pageHash);
      await expect.poll(named).toEqual(pages);
    },
    async expectTotals(views: number, visitors: number) {
      await expect.poll(() => query('stats')).toMatchObject({ views, visitors });
    },
  };
  const handler: Handler = (request) =>
    request.url.startsWith(host.url)
      ? host.answer(request)
      : request.url.startsWith(footfall)
        ? site.toFootfall(request)
        : site.serve(new URL(request.url).pathname, request);
  host.handler = handler;
  return site;
}

export type TestSite = Awaited<ReturnType<typeof openSite>>;

/** Without a browser. */
export const siteTest = base.extend<{ addSite(settings?: object): Promise<TestSite> }, { host: FootfallHost }>({
  host: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const host = await startFootfallHost();
      await use(host);
      await host.close();
    },
    { scope: 'worker' },
  ],
  async addSite({ host }, use) {
    await use((settings = {}) => openSite(host, settings));
    host.clock.time = undefined;
  },
});

interface Fixtures {
  /** A page in another browser, with storage of its own. */
  otherBrowser(options?: BrowserContextOptions): Promise<Page>;
  /** Any error that reaches a page fails its test. */
  watchErrors(context: BrowserContext): void;
}

/** In Chromium, with all that Playwright can do. */
export const test = siteTest.extend<Fixtures>({
  launchOptions: [CHROMIUM_OPTIONS, { scope: 'worker' }],
  watchErrors: [
    async ({ context }, use) => {
      const errors: string[] = [];
      const watch = (watched: BrowserContext) =>
        void watched.on('weberror', (event) => errors.push(`${event.error()}`));
      watch(context);
      await use(watch);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
  async otherBrowser({ browser, userAgent, watchErrors }, use) {
    const contexts: BrowserContext[] = [];
    await use(async (options) => {
      const context = await browser.newContext({ userAgent, ...options });
      contexts.push(context);
      watchErrors(context);
      return context.newPage();
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
});
