import { recipes } from '@/components/sites/install/snippets';
import { findNginx, freePort } from '@/scripts/services';
import { expect, test } from '@/tests/support/embed';
import { startNginx } from '@/tests/support/nginx';

test.skip(!findNginx(), 'nginx is not installed');

test('the nginx recipe serves Footfall from the site’s own domain', async ({ page, host, addSite }) => {
  const site = await addSite({ publicCounts: true });
  const [location, tag] = recipes({ baseUrl: host.url, siteId: site.id }).nginx;
  const port = await freePort();
  const stop = await startNginx(
    `server {
      listen 127.0.0.1:${port};
      default_type text/html;
      location / { return 200 '${tag!.code}<b data-footfall-count="sitePv"></b>'; }
      # Many sites have such a rule for their own scripts.
      location ~ \\.js$ { return 404; }
      ${location!.code}
    }`,
    port,
  );
  try {
    await page.goto(`http://blog.localhost:${port}/deep/page`);
    await expect(page.locator('b')).toHaveText('1');
  } finally {
    await stop();
  }
});
