/** The script as a module, as a cache plugin's copy and through the site's proxy. */
import type { Tab } from '@/tests/support/browser-tab';
import { expect, html, script, test, type TestSite } from '@/tests/support/every-browser';
import type { FootfallHost } from '@/tests/support/footfall-host';

const COUNTER = '<b data-footfall-count="sitePv">…</b>';
const notFound = () => new Response('Not found', { status: 404 });

/** What a cache plugin downloads. */
const download = async (host: FootfallHost, site: TestSite) =>
  (await host.answer(new Request(site.src, { headers: { host: new URL(site.src).host } }))).text();

async function expectTwoPagesCounted(tab: Tab, site: TestSite) {
  const shown = () => tab.evaluate(`document.querySelector('b').textContent`);
  await site.visit(tab, '/posts/a');
  await expect.poll(shown).toBe('1');
  await tab.evaluate(`history.pushState(0, '', '/posts/b')`);
  await expect.poll(shown).toBe('2');
  await site.expectViews(tab, ['/posts/a', '/posts/b']);
  await site.expectTotals(2, 1);
}

const LOADERS: Record<string, (src: string) => string> = {
  'a classic script': (src) => `<script defer src="${src}"></script>`,
  'a module': (src) => `<script type="module" src="${src}?v=1"></script>`,
  'an import': (src) => `<script>import('${src}')</script>`,
  'both a module and a script': (src) => `<script type="module" src="${src}"></script><script src="${src}"></script>`,
};

for (const [way, load] of Object.entries(LOADERS)) {
  test(`${way} counts`, async ({ tab, addSite }) => {
    const site = await addSite({ publicCounts: true });
    site.serve = () => html(load(site.src) + COUNTER);
    await expectTwoPagesCounted(tab, site);
  });

  for (const hostname of ['blog.localhost', 'proxy.blog.localhost']) {
    test(`${way} from a proxy on ${hostname} sends everything through it`, async ({ tab, addSite }) => {
      const site = await addSite({ publicCounts: true });
      site.serve = (path, request) =>
        path.includes('/ff/') ? site.proxy(request) : html(load(site.url('/any/ff/t.js', hostname)) + COUNTER);
      await expectTwoPagesCounted(tab, site);
      expect(site.requests.filter(({ headers }) => !headers.has('via'))).toEqual([]);
    });
  }
}

const ANSWERS_TO_A_REPORT: Record<string, (request: Request) => Response> = {
  '404': notFound,
  '404 in JSON': () => Response.json({ error: { code: 404, message: 'No route.' } }, { status: 404 }),
  '403': () => new Response('', { status: 403 }),
  '405': () => new Response('', { status: 405 }),
  '419, as a guard against forged forms does': () => new Response('', { status: 419 }),
  '501': () => new Response('', { status: 501 }),
  'its home page': () => html('Welcome'),
  'a redirect': ({ url }) => Response.redirect(new URL('/', url), 302),
};

for (const [name, answer] of Object.entries(ANSWERS_TO_A_REPORT)) {
  test(`a copy counts where the site answers a report with ${name}`, async ({ tab, host, addSite }) => {
    const site = await addSite({ publicCounts: true });
    const code = await download(host, site);
    let strayReports = 0;
    site.serve = (path, request) => {
      if (path === '/cache/min/t.js') return script(code);
      if (request.method !== 'POST') return html(`<script defer src="/cache/min/t.js"></script>${COUNTER}`);
      strayReports++;
      return answer(request);
    };
    await expectTwoPagesCounted(tab, site);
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
  test(`a copy ${place} counts, names its pages and sends labels`, async ({ tab, host, addSite }) => {
    const site = await addSite({ publicCounts: true, learnPaths: true, labels: ['event'] });
    const code = await download(host, site);
    site.serve = (path) => {
      if (path === '/cache/all.js') return script(`'use strict';window.before=1;${code};window.after=1`);
      return path === '/posts/a' ? html(markup(code, site) + COUNTER) : notFound();
    };
    await expectTwoPagesCounted(tab, site);
    await tab.evaluate(`footfall.event('signup')`);
    await expect.poll(async () => (await site.query('breakdown/event')).rows).toMatchObject([{ count: 1 }]);
    const paths = async () => (await site.query('pages')).rows.map(({ path }: { path: string }) => path).sort();
    await expect.poll(paths).toEqual(['/posts/a', '/posts/b']);
  });
}
