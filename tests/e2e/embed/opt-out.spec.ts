import { expect, html, test } from '@/tests/support/embed';

test('#footfall-ignore switches counting off and on, and says so', async ({ page, addSite }) => {
  const site = await addSite();
  const said: string[] = [];
  page.on('dialog', (dialog) => {
    said.push(dialog.message());
    void dialog.accept();
  });
  await page.goto(site.url('/a#footfall-ignore'));
  await page.reload();
  await page.goto(site.url('/b'));
  await site.expectViews(page, []);
  expect(said).toEqual(['Footfall: counting off']);

  // Typed into the address bar of an open page, which does not load it again.
  await page.evaluate(`location.hash = 'footfall-ignore'`);
  await expect.poll(() => said).toEqual(['Footfall: counting off', 'Footfall: counting on']);
  await page.goto(site.url('/c'));
  await site.expectViews(page, ['/c']);
  expect(said).toHaveLength(2);
});

test('the dialog is in Chinese for a Chinese reader', async ({ addSite, otherBrowser }) => {
  const site = await addSite();
  const page = await otherBrowser({ locale: 'zh-CN' });
  const said: string[] = [];
  page.on('dialog', (dialog) => {
    said.push(dialog.message());
    void dialog.accept();
  });
  for (const path of ['/a', '/b']) await page.goto(site.url(`${path}#footfall-ignore`));
  await expect.poll(() => said).toEqual(['Footfall：已停止统计此浏览器', 'Footfall：已恢复统计此浏览器']);
});

test('#footfall-ignore stays on its page under <base href>, and switches once if a router puts it back', async ({
  page,
  addSite,
}) => {
  const site = await addSite();
  const router = `const first = location.href; onload = () => history.replaceState(0, '', first)`;
  site.serve = () => html(`<base href="/elsewhere/"><script>${router}</script>${site.tag}`);
  const said: string[] = [];
  page.on('dialog', (dialog) => {
    said.push(dialog.message());
    void dialog.accept();
  });
  await page.goto(site.url('/a?b=1#footfall-ignore'));
  await site.expectViews(page, []);
  expect(page.url()).toBe(site.url('/a?b=1#'));
  expect(said).toEqual(['Footfall: counting off']);
});

for (const [signal, value] of [
  ['doNotTrack', '1'],
  ['globalPrivacyControl', true],
] as const) {
  for (const honourDoNotTrack of [true, false]) {
    test(`${signal} is ${honourDoNotTrack ? 'honoured where the site chose so' : 'passed over by default'}`, async ({
      page,
      addSite,
    }) => {
      const site = await addSite({ honourDoNotTrack });
      await page.addInitScript(`Object.defineProperty(navigator, '${signal}', { value: ${JSON.stringify(value)} })`);
      await page.goto(site.url());
      await site.expectViews(page, honourDoNotTrack ? [] : ['/']);
      expect(await page.evaluate('localStorage.length')).toBe(honourDoNotTrack ? 0 : 2);
    });
  }
}

test('a browser that is not counted still sees the counters', async ({ page, addSite, otherBrowser }) => {
  const site = await addSite({ publicCounts: true, honourDoNotTrack: true });
  site.serve = () => html(`${site.tag}<b data-footfall-count="pagePv">…</b>`);
  await site.visit(await otherBrowser());
  await page.addInitScript(`Object.defineProperty(navigator, 'doNotTrack', { value: '1' })`);
  await page.goto(site.url());
  await expect(page.locator('b')).toHaveText('1');
  await site.expectViews(page, ['/']);
});
