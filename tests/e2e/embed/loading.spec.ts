/** The script as a module, as a cache plugin's copy and through the site's proxy. */
import type { Page } from '@playwright/test';
import { expect, html, script, settle, test, type TestSite } from '@/tests/support/embed';
import type { FootfallHost } from '@/tests/support/footfall-host';

const COUNTER = '<b data-footfall-count="sitePv">…</b>';
const notFound = () => new Response('Not found', { status: 404 });

/** What a cache plugin downloads. */
const download = async (host: FootfallHost, site: TestSite) =>
  (await host.answer(new Request(site.src, { headers: { host: new URL(site.src).host } }))).text();

/** Passes a request under `/ff/` on, naming Footfall's host as nginx does. */
function proxy(site: TestSite, request: Request) {
  const forwarded = new Request(site.src.replace('t.js', request.url.split('/ff/')[1]!), request);
  forwarded.headers.set('host', new URL(site.src).host);
  forwarded.headers.set('via', 'proxy');
  return site.toFootfall(forwarded);
}

function warningsOf(page: Page) {
  const warnings: string[] = [];
  page.on('console', (message) => message.text().startsWith('Footfall:') && warnings.push(message.text()));
  return warnings;
}

async function expectTwoPagesCounted(page: Page, site: TestSite) {
  const warnings = warningsOf(page);
  await site.visit(page, '/posts/a');
  await expect(page.locator('b')).toHaveText('1');
  await page.evaluate(`history.pushState(0, '', '/posts/b')`);
  await expect(page.locator('b')).toHaveText('2');
  await site.expectViews(page, ['/posts/a', '/posts/b']);
  await site.expectTotals(2, 1);
  expect(warnings).toEqual([]);
}

const LOADERS: Record<string, (src: string) => string> = {
  'a classic script': (src) => `<script defer src="${src}"></script>`,
  'a module': (src) => `<script type="module" src="${src}?v=1"></script>`,
  'an import': (src) => `<script>import('${src}')</script>`,
  'both a module and a script': (src) => `<script type="module" src="${src}"></script><script src="${src}"></script>`,
};

for (const [way, load] of Object.entries(LOADERS)) {
  test(`${way} counts`, async ({ page, addSite }) => {
    const site = await addSite({ publicCounts: true });
    site.serve = () => html(load(site.src) + COUNTER);
    await expectTwoPagesCounted(page, site);
  });

  for (const hostname of ['blog.localhost', 'proxy.blog.localhost']) {
    test(`${way} from a proxy on ${hostname} sends everything through it`, async ({ page, addSite }) => {
      const site = await addSite({ publicCounts: true });
      site.serve = (path, request) =>
        path.includes('/ff/') ? proxy(site, request) : html(load(site.url('/any/ff/t.js', hostname)) + COUNTER);
      await expectTwoPagesCounted(page, site);
      expect(site.requests.filter(({ headers }) => !headers.has('via'))).toEqual([]);
    });
  }
}

const ANSWERS_TO_A_REPORT: Record<string, (request: Request) => Response> = {
  '404': notFound,
  '404 in JSON': () => Response.json({ error: { code: 404, message: 'No route.' } }, { status: 404 }),
  '403': () => new Response('', { status: 403 }),
  '405': () => new Response('', { status: 405 }),
  '501': () => new Response('', { status: 501 }),
  'its home page': () => html('Welcome'),
  'a redirect': ({ url }) => Response.redirect(new URL('/', url), 302),
};

for (const [name, answer] of Object.entries(ANSWERS_TO_A_REPORT)) {
  test(`a copy counts where the site answers a report with ${name}`, async ({ page, host, addSite }) => {
    const site = await addSite({ publicCounts: true });
    const code = await download(host, site);
    let strayReports = 0;
    site.serve = (path, request) => {
      if (path === '/cache/min/t.js') return script(code);
      if (request.method !== 'POST') return html(`<script defer src="/cache/min/t.js"></script>${COUNTER}`);
      strayReports++;
      return answer(request);
    };
    await expectTwoPagesCounted(page, site);
    expect(strayReports).toBe(1);
  });
}

const COPIES: Record<string, (code: string, site: TestSite) => string> = {
  'joined with other scripts': () => '<script defer src="/cache/all.js"></script>',
  'loaded as a module': () => '<script type="module" src="/cache/all.js"></script>',
  'on a CDN': (_code, site) => `<script defer src="${site.url('/cache/all.js', 'cdn.localhost')}"></script>`,
  'beside the original': (_code, site) => `<script defer src="/cache/all.js"></script>${site.tag}`,
  'inside the page': (code) => `<script>${code}</script>`,
  'inside the page as a module': (code) => `<script type="module">${code}</script>`,
  'in a data: address': (code) => `<script defer src="data:text/javascript;base64,${btoa(code)}"></script>`,
};

for (const [place, markup] of Object.entries(COPIES)) {
  test(`a copy ${place} counts, names its pages and sends labels`, async ({ page, host, addSite }) => {
    const site = await addSite({ publicCounts: true, learnPaths: true, labels: ['event'] });
    const code = await download(host, site);
    site.serve = (path) => {
      if (path === '/cache/all.js') return script(`'use strict';window.before=1;${code};window.after=1`);
      return path === '/posts/a' ? html(markup(code, site) + COUNTER) : notFound();
    };
    await expectTwoPagesCounted(page, site);
    await page.evaluate(`footfall.event('signup')`);
    await expect.poll(async () => (await site.query('breakdown/event')).rows).toMatchObject([{ count: 1 }]);
    const paths = async () => (await site.query('pages')).rows.map(({ path }: { path: string }) => path).sort();
    await expect.poll(paths).toEqual(['/posts/a', '/posts/b']);
  });
}

const ANSWERS_AFTER_A_COMMIT: Record<string, () => Response> = {
  '502': () => new Response('Bad gateway', { status: 502 }),
  '504': () => new Response('', { status: 504 }),
  '204': () => new Response(null, { status: 204 }),
  'half a reply': () => new Response('{"coun', { headers: { 'content-type': 'application/json' } }),
  'an error page as 200': () => html('Sorry'),
};

for (const hostname of ['blog.localhost', 'proxy.blog.localhost']) {
  for (const [name, answer] of Object.entries(ANSWERS_AFTER_A_COMMIT)) {
    test(`a report is not sent again when a proxy on ${hostname} answers ${name}`, async ({ page, addSite }) => {
      const site = await addSite();
      const warnings = warningsOf(page);
      site.serve = async (path, request) => {
        if (!path.startsWith('/ff/')) return html(`<script defer src="${site.url('/ff/t.js', hostname)}"></script>`);
        const response = await proxy(site, request);
        return path === '/ff/hit' ? answer() : response;
      };
      await site.visit(page);
      await expect.poll(() => warnings).toEqual([expect.stringContaining(site.url('/ff/hit', hostname))]);
      await site.expectViews(page, ['/']);
    });
  }
}

test('Footfall’s own refusal through a proxy is not sent again', async ({ page, addSite }) => {
  const site = await addSite({ domain: 'example.com' });
  const warnings = warningsOf(page);
  site.serve = (path, request) =>
    path.startsWith('/ff/') ? proxy(site, request) : html('<script defer src="/ff/t.js"></script>');
  await page.goto(site.url('/', 'preview.localhost'));
  await expect.poll(() => warnings).toEqual([expect.stringContaining('preview.localhost')]);
  await site.expectViews(page, ['/']);
});

const OBSTACLES: Record<string, { before: (site: TestSite) => string; reason: RegExp }> = {
  'a policy forbids the report': {
    before: () => `<meta http-equiv="content-security-policy" content="connect-src 'self'">`,
    reason: /no answer from http:\/\/stats.*Content Security Policy/,
  },
  'a blocker replaces fetch': {
    before: () => `<script>fetch = () => { throw new Error('Blocked') }</script>`,
    reason: /blocked by an extension/,
  },
  'the time zone is unknown': {
    before: () => `<script>Intl.DateTimeFormat = function () { throw new RangeError('Unknown zone') }</script>`,
    reason: /Unknown zone/,
  },
  'the script cannot start': { before: () => '<script>performance = undefined</script>', reason: /TypeError/ },
  'the browser has opted out': {
    before: ({ id }) => `<script>localStorage['footfall:${id}:ignore'] = '1'</script>`,
    reason: /#footfall-ignore/,
  },
  'Do Not Track is honoured': {
    before: () => `<script>Object.defineProperty(navigator, 'doNotTrack', { value: '1' })</script>`,
    reason: /asks not to be tracked/,
  },
};

for (const [obstacle, { before, reason }] of Object.entries(OBSTACLES)) {
  test(`the console says why nothing is counted where ${obstacle}`, async ({ page, addSite }) => {
    const site = await addSite({ honourDoNotTrack: true });
    const warnings = warningsOf(page);
    site.serve = () => html(before(site) + site.tag);
    await page.goto(site.url());
    await expect.poll(() => warnings).toEqual([expect.stringMatching(reason)]);
    await settle(page);
    expect(site.reports).toEqual([]);
  });
}
