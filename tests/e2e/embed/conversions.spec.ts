/** Which arrival an event is credited to, from Chromium to the API. */
import type { Page } from '@playwright/test';
import { MS_PER_DAY } from '@/lib/protocol/day';
import { expect, html, test, type TestSite } from '@/tests/support/embed';

const SETTINGS = { labels: ['event'], learnPaths: true, arrivalDays: 7 };
const START = Date.parse('2025-03-01T04:00:00Z');
const GOOGLE = 'http://www.google.com/';
const BING = 'http://www.bing.com/';
const BODY = `<a href="/pricing">Pricing</a> <button data-footfall="signup">Sign up</button>
  <a href="/paid" data-footfall="purchase" data-footfall-amount="19.99" data-footfall-currency="USD" data-footfall-plan="pro">Buy</a>`;

interface Fixtures {
  site: TestSite;
  setDay(day: number): Promise<void>;
  /** Expects something of the rows that have events. */
  rowsBy(event: string, by: string, from?: string, to?: string): ReturnType<typeof expect.poll>;
}

const shop = test.extend<Fixtures>({
  async setDay({ host, context }, use) {
    await use(async (day) => {
      host.clock.time = START + day * MS_PER_DAY;
      // Playwright's clock empties the navigation entry, by which the tracker knows a reload.
      await context.addInitScript(`Date.now = () => ${host.clock.time}`);
    });
  },
  async site({ addSite, setDay }, use) {
    await setDay(0);
    const site = await addSite(SETTINGS);
    site.serve = () => html(site.tag + BODY);
    await use(site);
  },
  async rowsBy({ host, site }, use) {
    await use((event, by, from = '2025-03-01', to = '2025-03-31') =>
      expect.poll(async () => {
        const { rows } = await host.api.get(
          `/sites/${site.id}/conversions?event=${event}&by=${by}&from=${from}&to=${to}`,
        );
        return rows.filter(({ events }) => events > 0);
      }),
    );
  },
});

const signUp = (page: Page) => page.getByRole('button').click();
const buy = (page: Page) => page.evaluate(`footfall.event('purchase', { amount: 29, currency: 'USD' })`);

/** A page is named only after its report was answered, so one that is left at once stays unnamed. */
async function landOnA(site: TestSite, page: Page) {
  await site.visit(page, '/a', GOOGLE);
  await expect.poll(async () => (await site.query('pages')).rows.map(({ path }) => path)).toContain('/a');
}

shop('two sign-ups after an arrival from Google are two events and one conversion', async ({ page, rowsBy, site }) => {
  await landOnA(site, page);
  await site.next(() => page.getByText('Pricing').click());
  await signUp(page);
  await signUp(page);
  const counts = { arrivals: 1, events: 2, conversions: 1 };
  await rowsBy('signup', 'source').toMatchObject([{ name: 'Google', ...counts }]);
  await rowsBy('signup', 'referrer').toMatchObject([{ name: 'google.com', ...counts }]);
  await rowsBy('signup', 'landing').toMatchObject([{ name: '/a', ...counts }]);
});

shop(
  'a campaign has the purchase of a direct visit 3 days later, on that day',
  async ({ page, rowsBy, site, setDay }) => {
    await site.visit(page, '/a?utm_campaign=spring');
    await setDay(3);
    await site.visit(page, '/pricing');
    await buy(page);
    await rowsBy('purchase', 'campaign', '2025-03-04', '2025-03-04').toMatchObject([
      { name: 'spring', conversions: 1, revenue: [{ currency: 'USD', amount: 29 }] },
    ]);
    await rowsBy('purchase', 'campaign', '2025-03-01', '2025-03-03').toEqual([]);
  },
);

shop('8 days later the purchase is direct, with no campaign', async ({ page, rowsBy, site, setDay }) => {
  await site.visit(page, '/a?utm_campaign=spring&utm_source=letter');
  await setDay(8);
  await site.visit(page, '/pricing');
  await buy(page);
  await rowsBy('purchase', 'source').toMatchObject([{ name: 'Direct', conversions: 1 }]);
  await rowsBy('purchase', 'campaign').toEqual([]);
});

shop('a later arrival from Bing replaces a campaign', async ({ page, rowsBy, site }) => {
  await site.visit(page, '/a?utm_campaign=spring');
  await site.visit(page, '/b', BING);
  await signUp(page);
  await rowsBy('signup', 'source').toMatchObject([{ name: 'Bing', conversions: 1 }]);
  await rowsBy('signup', 'campaign').toEqual([]);
});

shop('a reload, Back and a route change change nothing', async ({ page, rowsBy, site }) => {
  await site.visit(page, '/old?utm_campaign=spring', BING);
  await landOnA(site, page);
  await site.next(() => page.reload());
  await site.next(() => page.goBack({ waitUntil: 'commit' }));
  await site.next(() => page.reload());
  await site.next(() => page.evaluate(`history.pushState(null, '', '/join?utm_campaign=other')`));
  await signUp(page);
  await rowsBy('signup', 'source').toMatchObject([{ name: 'Google', arrivals: 1, events: 1, conversions: 1 }]);
  await rowsBy('signup', 'landing').toMatchObject([{ name: '/a' }]);
  await rowsBy('signup', 'campaign').toEqual([]);
});

shop('where storage throws, the page’s own arrival has the event and no conversion', async ({ page, rowsBy, site }) => {
  const logged: string[] = [];
  page.on('console', (message) => logged.push(message.text()));
  await page.addInitScript(`Object.defineProperty(window, 'localStorage', { get() { throw new Error('Denied.') } })`);
  await site.visit(page, '/a', GOOGLE);
  await signUp(page);
  await rowsBy('signup', 'source').toMatchObject([{ name: 'Google', events: 1, conversions: 0 }]);
  expect(logged).toEqual([]);
});

shop('once the setting is off, the next view removes what was remembered', async ({ page, host, site, setDay }) => {
  const remembered = () => page.evaluate((key) => localStorage.getItem(key), `footfall:${site.id}:arrival`);
  // Routing turns off the cache, in which a browser keeps the script for 10 minutes.
  await page.route(site.src, (route) => route.continue());
  await site.visit(page, '/a', GOOGLE);
  expect(await remembered()).toContain('google.com');
  await host.api.patch(`/sites/${site.id}`, { arrivalDays: 0 });
  await setDay(1);
  await site.visit(page, '/b', BING);
  expect(await remembered()).toBeNull();
});

shop(
  'a script that was kept from before the setting was turned off removes the arrival too',
  async ({ page, host, site, setDay }) => {
    const remembered = () => page.evaluate((key) => localStorage.getItem(key), `footfall:${site.id}:arrival`);
    const kept = await (await host.answer(new Request(site.src, { headers: { host: new URL(site.src).host } }))).text();
    site.serve = () => html(`<script>${kept}</script>`);
    await site.visit(page, '/a', GOOGLE);
    await site.visit(page, '/b');
    expect(await remembered()).toContain('google.com');
    await host.api.patch(`/sites/${site.id}`, { arrivalDays: 0 });
    await setDay(1);
    await site.visit(page, '/c', BING);
    await expect.poll(remembered).toBeNull();
  },
);

shop('a click that leaves a page before its report still counts, with its amount', async ({ page, rowsBy, site }) => {
  const warnings: string[] = [];
  page.on('console', (message) => warnings.push(message.text()));
  site.serve = (path) =>
    html(site.tag + (path === '/a' ? `${BODY}<script type="module">document.links[1].click()</script>` : ''));
  await page.goto(site.url('/a'), { referer: GOOGLE, waitUntil: 'commit' });
  await page.waitForURL('**/paid');
  const revenue = [{ currency: 'USD', amount: 19.99 }];
  await rowsBy('purchase', 'source').toMatchObject([{ name: 'Google', events: 1, conversions: 1, revenue }]);
  expect(warnings).toEqual([expect.stringContaining('without "plan"')]);
});

test('a goal and a broken address are counted on loads and on route changes', async ({ page, addSite }) => {
  const goalPages = [{ name: 'joined', path: '/thanks/' }];
  const site = await addSite({ ...SETTINGS, autoEvents: ['notFound'], goalPages });
  site.serve = (path) => new Response(site.tag, { status: path === '/gone' ? 404 : 200, headers: html('').headers });
  await site.visit(page, '/gone?user=private', GOOGLE);
  await site.next(() => page.evaluate(`history.pushState(null, '', '/thanks?order=1')`));
  await site.next(() => page.reload());
  await expect
    .poll(async () => (await site.query('breakdown/event')).rows)
    .toMatchObject([
      { name: 'joined', count: 2, conversions: 1 },
      { name: '404', count: 1 },
    ]);
  await expect.poll(async () => (await site.query('broken-pages')).rows).toMatchObject([{ path: '/gone', views: 1 }]);
});
