/** Each release's tracker and what it left in browsers, against the current server on that release's data. */
import { expect, test } from '@playwright/test';
import { FIRST_EVER, FIRST_TODAY, NEW_PAGE, SEEN_PAGE } from '@/lib/protocol/report';
import { settle } from '@/tests/support/embed';
import { READ_PAGES, readerOf } from '@/tests/support/releases/browser';
import { KEPT_AT, releaseFiles, releaseNames } from '@/tests/support/releases/kept';
import { keptSqlite } from '@/tests/support/releases/stores';
import { startServer, type TestServer } from '@/tests/support/server';

for (const release of releaseNames()) {
  test.describe(release, () => {
    const files = releaseFiles(release);
    const browsers = files.recall('browsers');
    let kept: ReturnType<typeof keptSqlite>;
    let server: TestServer;
    test.beforeAll(async () => {
      kept = keptSqlite(release);
      server = await startServer({ env: kept.env });
    });
    test.afterAll(async () => {
      await server.close();
      kept.dispose();
    });

    test('its tracker counts, shows counters, names pages and sends events', async ({ context }) => {
      const { site } = kept.instance;
      const rows = async (route: string) =>
        (await server.api.get(`/sites/${site.id}/${route}?from=2025-03-10&to=2025-03-10`)).rows;
      const { sitePv } = await (await server.fetch(`/s/${site.id}/counts`)).json();
      const { page, visit } = await readerOf(context, server, site, files.unpack('tracker.js').toString());
      expect(await visit('/cached')).toMatchObject({ status: FIRST_EVER });
      const shown = async () => (await page.locator('[data-footfall-count]').innerText()).replaceAll(',', '');
      await expect.poll(shown).toBe(String(sitePv + 1));
      await expect(page.locator('#busuanzi_value_page_pv')).toHaveText('1');
      await expect.poll(() => rows('pages')).toContainEqual(expect.objectContaining({ path: '/cached', views: 1 }));
      await page.getByRole('button').click();
      await expect.poll(() => rows('breakdown/event')).toMatchObject([{ name: 'signup', count: 2 }]);
    });

    test('a browser that it counted is known to the current tracker', async ({ browser }) => {
      const context = await browser.newContext({ storageState: browsers.reader });
      const { visit } = await readerOf(context, server, kept.instance.site);
      for (const path of [READ_PAGES[0], READ_PAGES.at(-1)])
        expect(await visit(path)).toMatchObject({ status: SEEN_PAGE });
      expect(await visit('/unread')).toEqual({ status: NEW_PAGE, detail: 11 });
      await context.clock.setFixedTime(Date.parse(KEPT_AT) + 3 * 86_400_000);
      expect(await visit('/')).toEqual({ status: FIRST_TODAY, detail: 3 });
      await context.close();
    });

    test('a browser that opted out stays out', async ({ browser }) => {
      const context = await browser.newContext({ storageState: browsers.optedOut });
      const { page, origin } = await readerOf(context, server, kept.instance.site);
      const sent: string[] = [];
      page.on('request', (request) => request.method() === 'POST' && sent.push(request.url()));
      await page.goto(origin);
      await page.waitForFunction(() => 'footfall' in window);
      await settle(page);
      expect(sent).toEqual([]);
      await context.close();
    });
  });
}
