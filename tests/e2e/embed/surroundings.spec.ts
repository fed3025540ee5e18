import { expect, html, script, settle, test } from '@/tests/support/embed';

for (const policy of ['no-referrer', 'strict-origin']) {
  test(`Referrer-Policy: ${policy} is counted under the right page`, async ({ page, addSite }) => {
    const site = await addSite();
    site.serve = () => html(site.tag, { 'referrer-policy': policy });
    await site.visit(page, '/deep/page');
    await site.expectViews(page, ['/deep/page']);
    await site.expectTotals(1, 1);
  });
}

test('a CSP that allows only Footfall’s origin is not violated', async ({ page, addSite }) => {
  const site = await addSite({ publicCounts: true, learnPaths: true });
  const policy = `default-src 'none'; script-src ${site.footfall}; connect-src ${site.footfall}; require-trusted-types-for 'script'`;
  const counter = '<p hidden id="busuanzi_container_site_pv"><b id="busuanzi_value_site_pv"></b></p>';
  site.serve = () => html(site.tag + counter, { 'content-security-policy': policy });
  await page.addInitScript(
    `violations = []; addEventListener('securitypolicyviolation', (e) => violations.push(e.violatedDirective))`,
  );
  await site.visit(page);
  await expect(page.getByText('1')).toBeVisible();
  expect(await page.evaluate('violations')).toEqual([]);
});

test('the site’s own proxy may serve Footfall under any prefix', async ({ page, addSite }) => {
  const site = await addSite();
  site.serve = (path, request) =>
    path.startsWith('/anything/')
      ? site.toFootfall(new Request(site.src.replace('t.js', path.slice('/anything/'.length)), request))
      : html('<script defer src="/anything/t.js?v=2"></script>', {
          'referrer-policy': 'no-referrer',
          'set-cookie': 'a=b',
        });
  await site.visit(page, '/deep/page');
  await site.expectTotals(1, 1);
  expect(site.requests.at(-1)!.headers.get('cookie')).toBeNull();
});

test('www and the bare domain are one site, also on plain HTTP', async ({ page, addSite }) => {
  const site = await addSite({ domain: 'example.com', aliases: ['example.net'] });
  const report = await site.next(() => page.goto(site.url('/', 'www.example.com'), { referer: site.url() }));
  expect(await page.evaluate('navigator.locks')).toBeUndefined();
  expect(report.source).toBe(0);
  expect(await site.visit(page, '/', site.url('/', 'www.example.com'))).toMatchObject({ source: 0 });
  expect(await site.visit(page, '/a', 'http://example.net/')).toMatchObject({ source: 0 });
  expect(await site.visit(page, '/b', 'http://blog.example.com/')).toMatchObject({ source: 1 });
  expect((await site.query('stats')).views).toBe(4);
});

test('a preview on localhost is not counted, and the console says why', async ({ page, addSite }) => {
  const site = await addSite({ domain: 'example.com' });
  const warning = page.waitForEvent('console', (message) => message.text().startsWith('Footfall:'));
  await page.goto(site.url('/', 'localhost'));
  expect((await warning).text()).toContain('localhost');
  await site.expectTotals(0, 0);
});

test('crawlers that run scripts are not counted', async ({ addSite, otherBrowser }) => {
  const site = await addSite();
  for (const userAgent of [
    'Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)',
    'Mozilla/5.0 (compatible; Baiduspider-render/2.0; +http://www.baidu.com/search/spider.html)',
    'Mozilla/5.0 (Linux; Android 5.0) AppleWebKit/537.36 (KHTML, like Gecko) Mobile Safari/537.36 (compatible; Bytespider)',
    'Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; GPTBot/1.2; +https://openai.com/gptbot)',
    'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) HeadlessChrome/140.0.0.0 Safari/537.36',
  ]) {
    await site.visit(await otherBrowser({ userAgent }));
  }
  await site.expectTotals(0, 0);
});

for (const [fault, code] of Object.entries({
  'fetch throws': `fetch = () => { throw new Error('Blocked') }`,
  'the time zone is unknown': `Intl.DateTimeFormat = function () { throw new RangeError() }`,
  'history is frozen': `Object.freeze(history)`,
  'there is no MutationObserver': `MutationObserver = undefined`,
})) {
  test(`no error reaches the page where ${fault}`, async ({ page, addSite }) => {
    const site = await addSite({ publicCounts: true, labels: ['event', 'country'] });
    site.serve = () => html(`<script>${code}</script>${site.tag}`);
    await page.goto(site.url('/a'));
    await page.evaluate(`footfall.event('signup'); footfall.event(); history.pushState({ kept: 1 }, '', '/b')`);
    await settle(page);
    expect(await page.evaluate('[location.pathname, history.state]')).toEqual(['/b', { kept: 1 }]);
  });
}

test('a view counts where locks are refused', async ({ page, addSite }) => {
  const site = await addSite();
  await page.addInitScript(`navigator.locks.request = () => Promise.reject(new DOMException('', 'SecurityError'))`);
  expect(await site.visit(page)).toMatchObject({ status: 1 });
});

test('the script leaves only its own and busuanzi’s names on the page', async ({ page, addSite }) => {
  const site = await addSite({ publicCounts: true, labels: ['referrer', 'campaign', 'event', 'country'] });
  site.serve = (path) =>
    path === '/before.js'
      ? script('before = Object.keys(window)')
      : html(`<script src="/before.js"></script>${site.tag}`);
  await site.visit(page);
  const added = await page.evaluate(
    `Object.keys(window).filter((name) => !before.includes(name) && !name.startsWith('__'))`,
  );
  expect(added).toEqual(['before', `footfall:${site.id}:`, 'footfall', 'bszCaller', 'bszTag']);
});
