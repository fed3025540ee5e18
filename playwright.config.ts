import { availableParallelism } from 'node:os';
import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/services';

// Footfall takes headless Chromium's own user agent for a crawler's.
const userAgent =
  'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36';

export default defineConfig({
  testDir: 'tests/e2e',
  timeout: 120_000,
  expect: { timeout: 15_000 },
  // Each worker has a browser and a server of its own.
  workers: Math.min(availableParallelism(), 2),
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    userAgent,
    locale: 'en-US',
    // A report sent while its page is leaving has the browser's user agent, not the context's.
    launchOptions: { executablePath: findChromium(), args: ['--disable-quic', `--user-agent=${userAgent}`] },
  },
});
