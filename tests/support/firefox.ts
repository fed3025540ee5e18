/** The system's Firefox through Puppeteer, as Playwright needs commands that Firefox ESR does not have. */
import { createRequire } from 'node:module';
import { findFirefox } from '@/scripts/services';
import { TEST_PACKAGES } from '@/scripts/test-packages';
import type { Engine } from './browser-tab';

export async function startFirefox(): Promise<Engine> {
  const puppeteer = createRequire(`${TEST_PACKAGES}/`)('puppeteer-core');
  const firefox = await puppeteer.launch({
    browser: 'firefox',
    executablePath: findFirefox(),
    timeout: 120_000,
    // No name resolves to anything but this machine.
    extraPrefsFirefox: { 'network.dns.forceResolve': '127.0.0.1', 'network.proxy.type': 0 },
  });
  return {
    async openBrowser(onPageError) {
      const context = await firefox.createBrowserContext();
      async function newTab() {
        const page = await context.newPage();
        page.on('pageerror', (error: Error) => {
          // Firefox lists its own note on a refused request among these, though the script has caught the failure.
          if (!error.message.startsWith('Cross-Origin Request Blocked')) onPageError(String(error));
        });
        return page;
      }
      return { newTab, close: () => context.close() };
    },
    stop: () => firefox.close(),
  };
}
