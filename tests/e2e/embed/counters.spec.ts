import { COUNT_NAMES } from '@/lib/protocol/counts';
import { hashPage } from '@/lib/protocol/page';
import { expect, html, settle, test } from '@/tests/support/embed';

const PAGE_VIEWS = '<b data-footfall-count="pagePv">…</b>';
const readable = { 'access-control-allow-origin': '*' };

test('each kind of element gets its own count', async ({ page, addSite }) => {
  const site = await addSite({ publicCounts: true });
  const counts = Object.fromEntries(COUNT_NAMES.map((name, index) => [name, index + 11]));
  site.relay = () => Response.json(counts, { headers: readable });
  const expected: [string, unknown][] = [
    ...COUNT_NAMES.flatMap((name): [string, unknown][] => [
      [`data-footfall-count="${name}"`, counts[name]],
      [`class="big jk-${name.replace(/[A-Z]/g, '-$&').toLowerCase()} red"`, counts[name]],
    ]),
    ...['busuanzi_value', 'busuanzi', 'vercount_value'].flatMap((prefix) =>
      Object.entries({ site_pv: 11, site_uv: 12, page_pv: 13 }).map(([id, count]): [string, unknown] => [
        `id="${prefix}_${id}"`,
        count,
      ]),
    ),
    ['id="busuanzi_today_pv"', counts.sitePvToday],
    ['id="busuanzi_today_uv"', counts.siteUvToday],
    ['id="busuanzi_value_today_pv"', counts.sitePvToday],
    ['id="busuanzi_today_page_uv"', counts.pageUvToday],
    ['id="busuanzi_yesterday_site_pv"', '…'],
    ['id="busuanzi_site_pv_label"', '…'],
    ['id="site_pv"', '…'],
    ['class="cjk-font"', '…'],
    ['data-footfall-count="nonsense"', '…'],
  ];
  const containers = [
    'busuanzi_container_site_pv',
    'busuanzi_container_page_pv',
    'busuanzi_container_today_pv',
    'vercount_container_site_uv',
  ];
  site.serve = () =>
    html(
      site.tag +
        expected.map(([mark]) => `<b ${mark}>…</b>`).join('') +
        containers.map((id) => `<p id="${id}" style="display: none">Seen</p>`).join(''),
    );
  await site.visit(page);
  await expect(page.locator('b')).toHaveText(expected.map(([, text]) => String(text)));
  for (const id of containers) {
    await expect(page.locator(`#${id}`)).toHaveCSS('display', 'inline');
    await expect(page.locator(`#${id}`)).toHaveText('Seen');
  }
});

test('an event carries the counts, this view included', async ({ page, addSite }) => {
  const site = await addSite({ publicCounts: true });
  await page.addInitScript(`heard = []; addEventListener('footfall:counts', (event) => heard.push(event.detail))`);
  await site.visit(page);
  const ones = Object.fromEntries(COUNT_NAMES.map((name) => [name, 1]));
  await expect.poll(() => page.evaluate('heard')).toMatchObject([ones]);
  expect(await page.evaluate('footfall.counts')).toMatchObject(ones);
});

test('counters keep their placeholder on failure, and never show another page’s number', async ({
  page,
  host,
  addSite,
}) => {
  const site = await addSite({ publicCounts: true });
  site.serve = () => html(`${site.tag}${PAGE_VIEWS}<p id="busuanzi_container_site_pv" style="display: none">Seen</p>`);
  const fail = () => new Response('', { status: 502 });
  site.relay = fail;
  await site.visit(page, '/a');
  await settle(page);
  await expect(page.locator('b')).toHaveText('…');
  await expect(page.locator('p')).toBeHidden();

  site.relay = host.answer;
  await page.evaluate(`history.pushState(0, '', '/b')`);
  await expect(page.locator('b')).toHaveText('1');
  site.relay = fail;
  await page.evaluate(`history.pushState(0, '', '/c')`);
  await expect(page.locator('b')).toHaveText('…');
});

test('a late reply for the page before does not replace this page’s numbers', async ({ page, host, addSite }) => {
  const site = await addSite({ publicCounts: true });
  site.serve = () => html(site.tag + PAGE_VIEWS);
  await site.visit(page, '/b');
  let release: (() => void) | undefined;
  site.relay = async (request) => {
    site.relay = host.answer;
    await new Promise<void>((resolve) => (release = resolve));
    return host.answer(request);
  };
  await page.goto(site.url('/a'));
  await expect.poll(() => release).toBeDefined();
  await page.evaluate(`history.pushState(0, '', '/b')`);
  await expect(page.locator('b')).toHaveText('2');
  expect((await site.next(async () => release!())).pageHash).toBe(hashPage('/a'));
  await settle(page);
  await expect(page.locator('b')).toHaveText('2');
});

test('elements that are replaced or reset are filled again, and a theme’s own change stays', async ({
  page,
  addSite,
}) => {
  const site = await addSite({ publicCounts: true });
  site.serve = () => html(site.tag + PAGE_VIEWS);
  await site.visit(page);
  const counter = page.locator('b');
  for (const change of [`document.body.innerHTML = '${PAGE_VIEWS}'`, `document.querySelector('b').textContent = '…'`]) {
    await expect(counter).toHaveText('1');
    await page.evaluate(change);
  }
  await expect(counter).toHaveText('1');
  await page.evaluate(`document.querySelector('b').textContent = '10,001'`);
  await site.expectViews(page, ['/']);
  await expect(counter).toHaveText('10,001');
});

for (const [posts, requests] of [
  [100, 1],
  [130, 2],
] as const) {
  test(`a list of ${posts} posts takes ${requests} request(s), counts no view and sends no path`, async ({
    page,
    addSite,
  }) => {
    const site = await addSite({ publicCounts: true });
    const item = (path: string) => `<b data-footfall-count="pagePv" data-footfall-path="${path}">…</b>`;
    const list = Array.from({ length: posts }, (_, index) => item(`文章/${index}/index.html`)).join('');
    site.serve = (path) => html(site.tag + (path === '/' ? item('http://') + list : ''));
    for (const index of [0, posts - 1, posts - 1]) await site.visit(page, `/文章/${index}`);
    await site.visit(page, '/');
    await expect(page.locator('b')).toHaveText(['…', '1', ...Array(posts - 2).fill('0'), '2']);
    const lookUps = site.requests.filter(({ url }) => url.includes('/counts'));
    expect(lookUps.map(({ method }) => method)).toEqual(Array(requests).fill('GET'));
    for (const { url } of lookUps) expect(new URL(url).search).toMatch(/^\?hashes=[\d,]+$/);
    await site.expectTotals(4, 1);
  });
}
