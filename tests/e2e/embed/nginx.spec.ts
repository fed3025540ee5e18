import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { recipes } from '@/components/install/snippets';
import { findNginx, freePort } from '@/scripts/services';
import { expect, test } from '@/tests/support/embed';

test.skip(!findNginx(), 'nginx is not installed');

test('the nginx recipe serves Footfall from the site’s own domain', async ({ page, host, addSite }) => {
  const site = await addSite({ publicCounts: true });
  const [location, tag] = recipes({ baseUrl: host.url, siteId: site.id }).nginx;
  const port = await freePort();
  const folder = mkdtempSync(join(tmpdir(), 'footfall-nginx-'));
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`);
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; events {}
    http {
      access_log off; ${temporary.join(' ')}
      server {
        listen 127.0.0.1:${port};
        default_type text/html;
        location / { return 200 '${tag!.code}<b data-footfall-count="sitePv"></b>'; }
        # Many sites have such a rule for their own scripts.
        location ~ \\.js$ { return 404; }
        ${location!.code}
      }
    }`,
  );
  const nginx = spawn(findNginx()!, ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], { stdio: 'inherit' });
  const ended = once(nginx, 'exit');
  try {
    await expect(() => fetch(`http://127.0.0.1:${port}/`)).toPass({ timeout: 30_000 });
    await page.goto(`http://blog.localhost:${port}/deep/page`);
    await expect(page.locator('b')).toHaveText('1');
  } finally {
    nginx.kill();
    await ended;
    rmSync(folder, { recursive: true, force: true });
  }
});
