/** The demo has everything on, so its dashboards are as long as they get. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test as base, type Page } from '@playwright/test';
import { readDemoAccount } from '@/scripts/demo-account';
import { openDashboard } from '@/tests/support/dashboard-page';
import { MAX_SCRIPT_BYTES, watchLoad } from '@/tests/support/page-checks';

const MAX_HEIGHT = 2_700;
const MAX_PHONE_HEIGHT = 5_000;
const TOUCH_SIZE = 44;

interface Demo {
  url: string;
  cookies: Awaited<ReturnType<ReturnType<Page['context']>['cookies']>>;
  site: string;
  bot: string;
  page: string;
  shares: string[];
}

const test = base.extend<object, { demo: Demo }>({
  demo: [
    async ({ playwright }, use) => {
      const child = spawn(process.execPath, ['dist/footfall.js', 'demo'], {
        env: { ...process.env, PORT: '0' },
        stdio: ['ignore', 'pipe', 'ignore'],
      });
      const exited = once(child, 'exit');
      try {
        const { url, ...account } = await readDemoAccount(child.stdout);
        const api = await playwright.request.newContext({ baseURL: url, extraHTTPHeaders: { origin: url } });
        await api.post('/api/v1/auth/sign-in', { data: account });
        const firstOf = async (path: string) => (await (await api.get(`/api/v1${path}`)).json()).rows[0];
        const share = async (path: string) =>
          (await (await api.post(`/api/v1${path}/shares`, { data: { showRevenue: true } })).json()).url;
        const site = `/sites/${(await firstOf('/sites')).id}`;
        const bot = `/bots/${(await firstOf('/bots')).id}`;
        const page = `${site}?page=${(await firstOf(`${site}/pages`)).hash}`;
        const shares = [await share(site), await share(bot)];
        await use({ url, cookies: (await api.storageState()).cookies, site, bot, page, shares });
      } finally {
        child.kill();
        await exited;
      }
    },
    { scope: 'worker', timeout: 180_000 },
  ],
  baseURL: ({ demo }, use) => use(demo.url),
  storageState: ({ demo }, use) => use({ cookies: demo.cookies, origins: [] }),
});

// One worker, so that one demo serves them all.
test.describe.configure({ mode: 'default', timeout: 120_000 });

async function heightOf(page: Page, path: string): Promise<number> {
  await openDashboard(page, path);
  return page.evaluate(() => document.documentElement.scrollHeight);
}

for (const locale of ['en-US', 'zh-CN']) {
  test.describe(locale, () => {
    test.use({ locale, viewport: { width: 1280, height: 900 } });

    test('no dashboard is over 2,700 px tall', async ({ page, demo: { site, bot, shares, ...demo } }) => {
      for (const path of [
        site,
        `${site}?sources=campaign&audience=country&by=campaign`,
        `${site}?sources=referrer&audience=country&by=landing`,
        `${site}?more=live&audience=browser`,
        `${site}?more=speed&audience=country`,
        `${site}?speed=load&audience=country`,
        demo.page,
        bot,
        `${bot}?journey=funnel&usage=payments`,
        `${bot}?journey=patterns&usage=audience`,
        `${bot}?tab=diagnosis`,
        `${bot}?channel=hiking_ad`,
        ...shares,
      ]) {
        expect.soft(await heightOf(page, path), path).toBeLessThanOrEqual(MAX_HEIGHT);
      }
    });
  });
}

test('with everything on, the script stays within its budget', async ({ page, demo }) => {
  for (const path of [demo.site, demo.bot]) {
    const { scriptBytes, origins, errors } = await watchLoad(page, path);
    console.log(`${path} loads ${Math.round(scriptBytes / 1000)} KB of gzipped script.`);
    expect(scriptBytes).toBeLessThanOrEqual(MAX_SCRIPT_BYTES);
    expect({ origins, errors }).toEqual({ origins: [demo.url], errors: [] });
  }
});

test('what was read and which ad paid take at most one click', async ({ page, demo }) => {
  await openDashboard(page, demo.site);
  await expect(page.getByRole('table', { name: 'Reading by page' }).locator('[aria-sort=descending]')).toHaveText(
    'Read',
  );
  await page.getByRole('link', { name: 'Campaign', exact: true }).click();
  await expect(page.getByRole('table', { name: 'Campaign', exact: true })).toContainText(/weekly-letter.*\$/);
  await openDashboard(page, demo.bot);
  await expect(page.getByText('hiking_ad cost the least per payer')).toBeVisible();
});

test('a saved link opens its card, which stays open on its first tab', async ({ page, demo }) => {
  await openDashboard(page, `${demo.site}?speed=load`);
  await page.getByRole('link', { name: 'Core Web Vitals' }).click();
  await expect(page.getByRole('group', { name: 'LCP', exact: true })).toBeVisible();
  await page.getByRole('link', { name: 'Loyalty' }).click();
  await expect(page.getByRole('img', { name: 'Days since the last visit' })).toBeVisible();
});

test('measured causes are in sight, the rest unfold, and none is about a Redis that is not there', async ({
  page,
  demo,
}) => {
  await openDashboard(page, demo.bot);
  const trust = page.locator('#trust');
  await expect(trust.getByText(/^at most [\d,]+ events$/)).toBeVisible();
  await expect(trust.getByText('Anonymous sessions')).toBeHidden();
  await trust.getByText('All causes, explained').click();
  await expect(trust.getByText('Anonymous sessions')).toBeVisible();
  await expect(trust).not.toContainText('Redis');
});

test('every source and browser has an icon that draws', async ({ page, demo }) => {
  await openDashboard(page, `${demo.site}?audience=browser`);
  for (const name of ['Sources', 'Browsers']) {
    const table = page.getByRole('table', { name, exact: true });
    const drawn = () =>
      table
        .locator('use')
        .evaluateAll((icons) => icons.filter((icon) => (icon as SVGUseElement).getBBox().width > 0).length);
    await expect.poll(drawn).toBe(await table.locator('tbody tr').count());
  }
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 } });

  test('the dashboards are short, and their rows, tabs and buttons are 44 px', async ({ page, demo }) => {
    for (const path of [demo.site, demo.bot]) {
      expect.soft(await heightOf(page, path), path).toBeLessThanOrEqual(MAX_PHONE_HEIGHT);
      // Left out: the frame's tabs, links in running text, and those whose ::after covers a whole row or figure.
      const small = await page.locator('main :is(a:not(.link, nav a), button, summary):visible').evaluateAll(
        (targets, size) =>
          targets
            .filter((target) => getComputedStyle(target, '::after').position !== 'absolute')
            .filter(
              (target) => Math.min(target.getBoundingClientRect().width, target.getBoundingClientRect().height) < size,
            )
            .map((target) => target.ariaLabel ?? target.textContent),
        TOUCH_SIZE,
      );
      expect.soft(small, path).toEqual([]);
    }
  });
});
