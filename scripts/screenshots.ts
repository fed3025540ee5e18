/** Makes the pictures in docs/images from the demo, in each language. Run `npm run build` first. */
import { spawn } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { chromium, type Browser, type Locator, type Page } from '@playwright/test';
import { LOCALES, type Locale } from '@/lib/common/locale';
import { readDemoAccount, type DemoAccount } from './demo-account';
import { findChromium } from './services';

interface Shot {
  name: string;
  of: 'sites' | 'bots';
  /** What follows the address of the demo's site or bot. */
  path?: string;
  /** The keys of the titles of the cards to show, one under another. Default: the top of the page. */
  cards?: string[];
  /** Cuts the picture off, in CSS pixels. */
  height?: number;
  width?: number;
}

const SHOTS: Shot[] = [
  { name: 'site', of: 'sites', width: 1180, height: 622 },
  { name: 'count-a-blog', of: 'sites', path: '/install', cards: ['install.snippet.title', 'install.counters.title'] },
  { name: 'move-from-another-tool', of: 'sites', path: '/data', cards: ['transfer.import.title'] },
  { name: 'see-what-is-read', of: 'sites', cards: ['reading.title'] },
  { name: 'track-a-sign-up', of: 'sites', path: '?event=subscribe', cards: ['conversions.title'] },
  { name: 'why-numbers-differ', of: 'sites', width: 1100, cards: ['ui.trust.title'] },
  { name: 'count-a-bot', of: 'bots', width: 1180, height: 622 },
  { name: 'measure-an-ad', of: 'bots', width: 1280, cards: ['channels.list.title'] },
  { name: 'small-server-with-https', of: 'sites', path: '/install', cards: ['install.snippet.title'] },
];

/** Narrow enough that a card's text keeps its size in a page of the docs. */
const WIDTH = 860;
const PUBLIC_URL = 'https://stats.example.com';

function message(locale: Locale, key: string): string {
  const [file, ...names] = key.split('.');
  return names.reduce(
    (group, name) => group[name],
    JSON.parse(readFileSync(`messages/${locale}/${file}.json`, 'utf8')),
  );
}

/** The demo has a port on loopback, where the guides speak of a public address. */
async function showPublicAddress(page: Page, locale: Locale, url: string): Promise<void> {
  await page
    .getByText(message(locale, 'install.snippet.localAddress'))
    .evaluateAll((warnings) => warnings.forEach((warning) => warning.closest('section > *')?.remove()));
  await page.evaluate(
    ({ from, to }) => {
      const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
      for (let text = texts.nextNode(); text; text = texts.nextNode()) {
        text.nodeValue = String(text.nodeValue).replaceAll(from, to);
      }
    },
    { from: url, to: PUBLIC_URL },
  );
}

async function boxOf(card: Locator): Promise<{ x: number; y: number; width: number; height: number }> {
  const box = await card.boundingBox();
  if (!box) throw new Error(`${card} is not shown`);
  return box;
}

async function capture(page: Page, locale: Locale, { cards, width = WIDTH, height = Infinity }: Shot): Promise<Buffer> {
  if (!cards) return page.screenshot({ clip: { x: 0, y: 0, width, height } });
  const regions = cards.map((key) => page.getByRole('region', { name: message(locale, key), exact: true }).first());
  for (const region of regions) await region.evaluate((card) => card.setAttribute('data-shown', ''));
  if (cards.length > 1) await page.addStyleTag({ content: '[data-shown] ~ :not([data-shown]) { display: none }' });
  const first = await boxOf(page.locator('[data-shown]').first());
  const last = await boxOf(page.locator('[data-shown]').last());
  const clip = { ...first, height: Math.min(height, last.y + last.height - first.y) };
  return page.screenshot({ clip, fullPage: true });
}

async function takeShots(browser: Browser, locale: Locale, { url, ...account }: DemoAccount): Promise<void> {
  const folder = locale === 'en' ? 'docs/images' : `docs/images/${locale}`;
  mkdirSync(folder, { recursive: true });
  const page = await browser.newPage({ baseURL: url, locale, reducedMotion: 'reduce' });
  await page.request.post('/api/v1/auth/sign-in', { data: account, headers: { origin: url } });
  for (const shot of SHOTS) {
    const { rows } = await (await page.request.get(`/api/v1/${shot.of}`)).json();
    await page.setViewportSize({ width: shot.width ?? WIDTH, height: 1000 });
    await page.goto(`/${shot.of}/${rows[0].id}${shot.path ?? ''}`, { waitUntil: 'networkidle' });
    if (!shot.cards) await page.locator('.recharts-line-curve').first().waitFor({ state: 'attached' });
    await showPublicAddress(page, locale, url);
    const path = `${folder}/${shot.name}.png`;
    writeFileSync(path, await capture(page, locale, shot));
    console.log(path);
  }
  await page.close();
}

// Text without coloured edges makes smaller files.
const browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-lcd-text'] });
const demo = spawn(process.execPath, ['dist/footfall.js', 'demo'], {
  env: { ...process.env, PORT: '0' },
  stdio: ['ignore', 'pipe', 'inherit'],
});
try {
  const running = await readDemoAccount(demo.stdout);
  for (const locale of LOCALES) await takeShots(browser, locale, running);
} finally {
  demo.kill();
  await browser.close();
}
