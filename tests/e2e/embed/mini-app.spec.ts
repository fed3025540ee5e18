/** A Mini App's script in Chromium. The launch data is signed with the tests' own key: Telegram has no part in this. */
import type { Page } from '@playwright/test';
import { expect, html, settle, test, type TestSite } from '@/tests/support/embed';
import type { FootfallHost } from '@/tests/support/footfall-host';
import { HASH, launchData, launchParameters, TELEGRAM_ID } from '@/tests/support/mini-app';

const ROUTER = `<script>history.replaceState(null, '', '/home')</script>`;
/** What telegram-web-app.js and @tma.js leave in the tab's storage. */
const LIBRARIES = {
  official: `sessionStorage.__telegram__initParams = JSON.stringify(Object.fromEntries(new URLSearchParams(location.hash.slice(1))))`,
  tmaJs: `sessionStorage['tapps/launchParams'] = JSON.stringify(location.hash.slice(1))`,
};
const NO_STORAGE = `<script>Object.defineProperty(window, 'sessionStorage', { get() { throw new Error('denied') } })</script>`;

async function addApp(host: FootfallHost, site: TestSite, page: Page, id: string) {
  const channelRules = [{ match: 'exact', payload: 'ads' }];
  await host.api.post('/bots', { id, telegramId: TELEGRAM_ID, channelRules });
  const warnings: string[] = [];
  page.on('console', (message) => message.type() === 'warning' && warnings.push(message.text()));
  const countsOf = async (facet: string) =>
    Object.fromEntries(
      (await host.api.get(`/bots/${id}/breakdown/${facet}`)).rows.map((row) => [row.name, row.events]),
    );
  return {
    warnings,
    countsOf,
    tag: `<script defer src="${site.footfall}/s/bots/${id}/app.js"></script>`,
    sent: () => site.requests.filter(({ url }) => url.endsWith('/app')),
    stats: () => host.api.get(`/bots/${id}/stats`),
    expectKinds: (kinds: object) => expect.poll(() => countsOf('kind')).toEqual(kinds),
    open: (initData: string, path = '/#') => page.goto(site.url(path + launchParameters(initData))),
  };
}

test('launches and events count once, beside a website’s tracker, wherever the data is left', async ({
  page,
  host,
  addSite,
}) => {
  const site = await addSite({ labels: ['event'] });
  const app = await addApp(host, site, page, 'counted_app');
  site.serve = () => html(ROUTER + app.tag + site.tag + app.tag);
  await app.open(launchData(1, Date.now(), { fields: { start_param: 'ads' } }));
  await page.waitForFunction(`Object.keys(sessionStorage).some((key) => key.includes('counted'))`);
  await page.evaluate(`footfallApp.event('checkout'); footfallApp.event('结账'); footfall.event('signup')`);
  await app.expectKinds({ 'app:launch': 1, 'app:checkout': 1, 'app:结账': 1 });
  await expect.poll(async () => (await site.query('breakdown/event')).rows).toMatchObject([{ name: 'signup' }]);
  await page.reload();
  await page.evaluate(`footfallApp.event('checkout')`);
  await app.expectKinds({ 'app:launch': 1, 'app:checkout': 2, 'app:结账': 1 });
  expect(await app.countsOf('channel')).toEqual({ ads: 1 });
  expect(await app.stats()).toMatchObject({ users: 1, duplicates: 0 });

  const launches = () => app.countsOf('kind').then((kinds) => kinds['app:launch']);
  await app.open(launchData(2, Date.now() + 1_000), '/home#/route?');
  await expect.poll(launches).toBe(2);
  for (const [index, library] of Object.values(LIBRARIES).entries()) {
    site.serve = (path) => html(path === '/first' ? `<script>${library}</script>` : app.tag);
    await app.open(launchData(3 + index, Date.now() + (2 + index) * 1_000), '/first#');
    await page.goto(site.url('/second'));
    await expect.poll(launches).toBe(3 + index);
  }
  site.serve = () => html(NO_STORAGE + app.tag);
  await app.open(launchData(5, Date.now()), '/framed#');
  await expect.poll(launches).toBe(5);
  await page.reload();
  await expect.poll(app.stats).toMatchObject({ users: 5, duplicates: 1 });

  expect(app.warnings).toEqual([]);
  for (const request of app.sent()) {
    expect([request.method, request.headers.get('referer'), request.headers.get('cookie')]).toEqual([
      'POST',
      null,
      null,
    ]);
    expect(await request.text()).not.toMatch(new RegExp(`hash|${HASH}`));
  }
});

test('it is silent outside Telegram, says what is wrong inside, and sends again', async ({ page, host, addSite }) => {
  const site = await addSite();
  const app = await addApp(host, site, page, 'troubled_app');
  site.serve = () => html(app.tag);
  await page.goto(site.url('/outside'));
  await page.evaluate(`footfallApp.event('checkout')`);
  await settle(page);
  expect([app.sent(), app.warnings, await page.evaluate('sessionStorage.length')]).toEqual([[], [], 0]);

  const expectWarning = (words: string) => expect.poll(() => app.warnings.at(-1)).toContain(words);
  await app.open('', '/keyboard#');
  await expectWarning('no launch data');
  await app.open(launchData(1, 0), '/old#');
  await expectWarning('over 24 hours old');
  await app.open('auth_date=1', '/unsigned#');
  await expectWarning('no signature');
  await app.open(launchData(1, Date.now() - 1_000, { telegramId: 42 }), '/another-bot#');
  await expectWarning('Check the bot’s number');
  await app.open(launchData(1, Date.now()), '/good#');
  await app.expectKinds({ 'app:launch': 1 });
  await page.evaluate(`footfallApp.event('two words')`);
  await expectWarning('letters, digits');

  const { toFootfall } = site;
  site.toFootfall = async (request) => {
    site.toFootfall = toFootfall;
    await toFootfall(request);
    return new Response('The reply was lost', { status: 502, headers: { 'access-control-allow-origin': '*' } });
  };
  await page.evaluate(`footfallApp.event('paid', { amount: 5, currency: 'XTR' })`);
  await expect.poll(app.stats).toMatchObject({ events: 2, duplicates: 1 });
  expect(app.warnings).toContainEqual(expect.stringContaining('Count amounts in the bot'));
  expect(await app.sent().at(-1)!.text()).not.toContain('XTR');
});
