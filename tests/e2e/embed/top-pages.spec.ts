import { formatHash, hashPage } from '@/lib/protocol/page';
import { expect, html, test } from '@/tests/support/embed';

test('most-read lists get links, also later and in a browser that is not counted', async ({ page, host, addSite }) => {
  const site = await addSite({ publicTopPages: true });
  const titles = { '/你好': '<img src=x> & more', '/b': 'B' };
  for (const path of ['/你好', '/b', '/untitled', '/你好']) await site.visit(page, path);
  await host.api.post(`/sites/${site.id}/names`, { addresses: ['/你好', '/b', '/untitled'] });
  for (const [path, title] of Object.entries(titles)) {
    await host.api.patch(`/sites/${site.id}/pages/${formatHash(hashPage(path))}/title`, { title });
  }
  const asked = () => site.requests.filter(({ url }) => url.includes('/top?')).length;
  expect(asked()).toBe(0);

  await page.evaluate((id) => localStorage.setItem(`footfall:${id}:ignore`, '1'), site.id);
  site.serve = () => html(`${site.tag}<ol data-footfall-top="10"></ol><ul data-footfall-top="ten"><li>Own</li></ul>`);
  await page.goto(site.url('/deep/page'));
  await expect(page.locator('ol > li > a')).toHaveText(Object.values(titles));

  await page.evaluate(() => {
    history.pushState(null, '', '/next');
    document.querySelector('ol')!.innerHTML = '';
    document.body.insertAdjacentHTML('beforeend', '<ol data-footfall-top="1" data-footfall-days="7"></ol>');
  });
  await expect(page.locator('ol a')).toHaveText([...Object.values(titles), titles['/你好']]);
  await expect(page.locator('ul')).toHaveText('Own');
  expect(site.requests.filter(({ url }) => url.endsWith('/top?limit=10'))).toHaveLength(1);

  await page.getByRole('link').first().click();
  await expect(page).toHaveURL(site.url(encodeURI('/你好')));
  expect(site.reports).toHaveLength(4);
});
