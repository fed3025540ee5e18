import { availableParallelism } from 'node:os';
import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/services';

// Footfall takes headless Chromium's own user agent for a crawler's.
const userAgent =
  'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36';

/** These use tests/support/every-browser.ts. */
const IN_EVERY_BROWSER = 'embed/{definition,navigation,loading,reading-browsers}.spec.ts';
const THEMES = 'embed/themes.spec.ts';

export default defineConfig({
  testDir: 'tests/e2e',
  timeout: 120_000,
  expect: { timeout: 15_000 },
  // Each worker has a browser and a server of its own.
  workers: Math.min(availableParallelism(), 2),
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: { locale: 'en-US' },
  projects: [
    { name: 'packages', testMatch: 'packages.setup.ts' },
    { name: 'themes', testMatch: THEMES, dependencies: ['packages'], use: { userAgent } },
    {
      name: 'chromium',
      testIgnore: THEMES,
      use: {
        userAgent,
        // A report sent while its page is leaving has the browser's user agent, not the context's.
        launchOptions: { executablePath: findChromium(), args: ['--disable-quic', `--user-agent=${userAgent}`] },
      },
    },
    { name: 'firefox', testMatch: IN_EVERY_BROWSER, dependencies: ['packages'], use: { browserName: 'firefox' } },
    { name: 'webkit', testMatch: IN_EVERY_BROWSER, use: { browserName: 'webkit' } },
  ],
});
