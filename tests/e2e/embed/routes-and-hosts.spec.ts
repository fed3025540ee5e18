import { DIRECT, OTHER_SOURCE, WITHIN_SITE } from '@/lib/protocol/match';
import { codeOf } from '@/lib/protocol/codes';
import { expect, html, script, settle, test } from '@/tests/support/embed';
import { releaseFiles } from '@/tests/support/releases/kept';
import { launchData } from '@/tests/support/route-cases';

/** What hash routers do with a fragment that is not a route. */
const ROUTER = `<script>if (location.hash[1] !== '/') history.replaceState(null, '', '#/' + location.hash.slice(1))</script>`;

test('two people who open a Mini App view one page, and nothing about them is sent', async ({
  addSite,
  otherBrowser,
}) => {
  const site = await addSite({ learnPaths: true });
  site.serve = () => html(ROUTER + site.tag);
  for (const data of [launchData(7_000_000_001, 'Zebulon'), launchData(7_000_000_002, '小明')]) {
    await site.visit(await otherBrowser(), `/#${data}`);
  }
  await expect.poll(async () => (await site.query('pages')).rows).toMatchObject([{ path: '/', views: 2 }]);
  for (const request of site.requests) expect(request.url + (await request.text())).not.toContain('tgWebApp');
});

test('sign-in codes and anchors after a route make no page', async ({ page, addSite }) => {
  const site = await addSite();
  await site.visit(page, '/#/cart&state=s1&code=c1');
  await page.goto('about:blank');
  await site.visit(page, '/#/cart&state=s2&code=c2');
  for (const hash of ['#/manual', '#/manual#one', '#/manual#two', '#/faq/q&a', '#/doc/YWJjZA==']) {
    await page.evaluate((to) => (location.hash = to), hash);
    await settle(page);
  }
  await site.expectViews(page, ['/#/cart', '/#/cart', '/#/manual', '/#/faq/q&a', '/#/doc/YWJjZA==']);
});

test('the released script’s name is refused, and asked for only once', async ({ page, addSite }) => {
  const site = await addSite({ learnPaths: true });
  site.serve = () => html(ROUTER + site.tag);
  const released = releaseFiles('91cbd59').unpack('tracker.js').toString();
  const { toFootfall } = site;
  site.toFootfall = async (request) => (request.url === site.src ? script(released) : toFootfall(request));
  const refusal = page.waitForResponse(/\/name$/);
  await site.visit(page, `/#${launchData(7_000_000_001, 'Zebulon')}`);
  expect((await refusal).status()).toBe(400);
  await site.next(() => page.reload());
  await settle(page);
  expect(site.requests.filter(({ url }) => url.endsWith('/name'))).toHaveLength(1);
  expect((await site.query('pages')).rows).toMatchObject([{ path: null, views: 2 }]);
});

test('subdomains of a wildcard and translated pages are the site itself', async ({ page, addSite }) => {
  const site = await addSite({
    domain: 'example.com',
    aliases: ['*.example.com'],
    labels: ['referrer', 'event'],
    autoEvents: ['outbound'],
  });
  const links = ['b.example.com', 'example.org'].map(
    (host) => `<a href="http://${host}/" onclick="return false">${host}</a>`,
  );
  site.serve = () => html(site.tag + links.join(''));
  const arrivals = [
    ['a.example.com', undefined, DIRECT],
    ['example.com', 'http://deep.b.example.com/', WITHIN_SITE],
    ['example-com.translate.goog', 'http://www-example-com.translate.goog/', WITHIN_SITE],
    ['a.example.com', 'http://notexample.com/', OTHER_SOURCE],
  ] as const;
  for (const [host, referer, source] of arrivals) {
    expect(await site.next(() => page.goto(site.url('/', host), { referer })), host).toMatchObject({ source });
  }
  for (const link of await page.getByRole('link').all()) await link.click();
  // One browser, and three hosts with storage of their own.
  await site.expectTotals(4, 3);
  const names = async (label: string) => (await site.query(`breakdown/${label}`)).rows.map(({ name }) => name);
  await expect.poll(() => names('event')).toEqual(['outbound:example.org']);
  await expect.poll(() => names('referrer')).toEqual(['notexample.com']);
});

test('a referring site is named also where utm_source decides the source', async ({ page, addSite }) => {
  const site = await addSite({ labels: ['referrer'] });
  await site.visit(page, '/listed', 'http://t.co/');
  await site.visit(page, '/direct?utm_source=newsletter');
  const { source } = await site.visit(page, '/?utm_source=twitter', 'http://forum.example/');
  expect(source).toBe(codeOf('source', 'X'));
  await site.next(() => page.reload());
  await settle(page);
  await expect
    .poll(async () => (await site.query('breakdown/referrer')).rows)
    .toMatchObject([{ name: 'forum.example', count: 1 }]);
});
