/** Where a view cannot be counted, or may have been, the console says why and nothing is sent again. */
import type { Page } from '@playwright/test';
import { expect, html, settle, test, type TestSite } from '@/tests/support/embed';

function warningsOf(page: Page) {
  const warnings: string[] = [];
  page.on('console', (message) => message.text().startsWith('Footfall:') && warnings.push(message.text()));
  return warnings;
}

const ANSWERS_AFTER_A_COMMIT: Record<string, () => Response> = {
  '502': () => new Response('Bad gateway', { status: 502 }),
  '504': () => new Response('', { status: 504 }),
  '204': () => new Response(null, { status: 204 }),
  'JSON of its own': () => Response.json({ ok: true }),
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
        const response = await site.proxy(request);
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
    path.startsWith('/ff/') ? site.proxy(request) : html('<script defer src="/ff/t.js"></script>');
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
