/** Fixtures for the tests that run in Chromium, Firefox and WebKit, which playwright.config.ts lists. */
import { chromium } from '@playwright/test';
import { findChromium, findFirefox, findWebKitDriver, findXvfb } from '@/scripts/services';
import type { Engine, Tab, TestBrowser } from './browser-tab';
import { CHROMIUM_OPTIONS, expect, siteTest } from './embed';
import { startFirefox } from './firefox';
import { startWebKit } from './webkit';

export { expect, html, script, settle, type TestSite } from './embed';

async function startChromium(): Promise<Engine> {
  const browser = await chromium.launch(CHROMIUM_OPTIONS);
  return {
    async openBrowser(onPageError) {
      const context = await browser.newContext();
      context.on('weberror', (event) => onPageError(`${event.error()}`));
      return { newTab: () => context.newPage(), close: () => context.close() };
    },
    stop: () => browser.close(),
  };
}

const ENGINES = {
  chromium: { isInstalled: findChromium(), start: startChromium },
  firefox: { isInstalled: findFirefox(), start: startFirefox },
  webkit: { isInstalled: findWebKitDriver() && findXvfb(), start: startWebKit },
};

interface Fixtures {
  /** A browser with storage of its own. Outside WebKit, any error that reaches one of its pages fails the test. */
  openBrowser(): Promise<TestBrowser>;
  tab: Tab;
}

export const test = siteTest.extend<Fixtures, { engine: Engine | undefined }>({
  engine: [
    async ({ browserName }, use) => {
      const { isInstalled, start } = ENGINES[browserName];
      const engine = isInstalled ? await start() : undefined;
      await use(engine);
      await engine?.stop();
    },
    { scope: 'worker', timeout: 120_000 },
  ],
  async openBrowser({ engine, browserName }, use) {
    test.skip(!engine, `${browserName} is not installed`);
    const browsers: TestBrowser[] = [];
    const errors: string[] = [];
    await use(async () => {
      const browser = await engine!.openBrowser((error) => errors.push(error));
      browsers.push(browser);
      return browser;
    });
    await Promise.all(browsers.map((browser) => browser.close()));
    expect(errors).toEqual([]);
  },
  tab: async ({ openBrowser }, use) => use(await (await openBrowser()).newTab()),
});
