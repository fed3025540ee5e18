/** Makes the pictures in docs/images from the demo. Run `npm run build` first. */
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { chromium, type Browser } from '@playwright/test';
import { findChromium } from './services';

interface Demo {
  url: string;
  email: string;
  password: string;
}

interface Shot {
  file: string;
  of: 'sites' | 'bots';
  colorScheme: 'light' | 'dark';
  /** One panel. Default: the top of the page. */
  selector?: string;
}

const SHOTS: Shot[] = [
  { file: 'site.png', of: 'sites', colorScheme: 'light' },
  { file: 'trust.png', of: 'sites', colorScheme: 'light', selector: '#trust' },
  { file: 'bot.png', of: 'bots', colorScheme: 'dark' },
];

async function readDemo(output: NodeJS.ReadableStream): Promise<Demo> {
  let printed = '';
  for await (const line of createInterface(output)) {
    printed += `${line}\n`;
    const [, url, email, password] = /listening on (\S+).*Email: +(\S+).*Password: +(\S+)/s.exec(printed) ?? [];
    if (url && email && password) return { url, email, password };
  }
  throw new Error(`The demo did not start:\n${printed}`);
}

async function takeShots(browser: Browser, { url, ...account }: Demo): Promise<void> {
  const page = await browser.newPage({ baseURL: url, locale: 'en-US', viewport: { width: 1180, height: 1000 } });
  await page.request.post('/api/v1/auth/sign-in', { data: account, headers: { origin: url } });
  for (const { file, of, colorScheme, selector } of SHOTS) {
    const { rows } = await (await page.request.get(`/api/v1/${of}`)).json();
    await page.emulateMedia({ colorScheme });
    await page.goto(`/${of}/${rows[0].id}?compare=1`, { waitUntil: 'networkidle' });
    await page.locator('.recharts-line-curve').first().waitFor({ state: 'attached' });
    const path = `docs/images/${file}`;
    await (selector ? page.locator(selector) : page).screenshot({ path });
    console.log(path);
  }
}

const browser = await chromium.launch({ executablePath: findChromium() });
const demo = spawn(process.execPath, ['dist/footfall.js', 'demo'], {
  env: { ...process.env, PORT: '0' },
  stdio: ['ignore', 'pipe', 'inherit'],
});
try {
  await takeShots(browser, await readDemo(demo.stdout));
} finally {
  demo.kill();
  await browser.close();
}
