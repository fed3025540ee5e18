import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, test } from '@/tests/support/e2e';

test('the install page leads from the tag to a first view, a counter and a badge', async ({
  owner,
  server,
  context,
}) => {
  const site = await server.api.post('/sites', { domain: 'install.example.com' });
  await owner.goto(`/sites/${site.id}/install`);
  await expect(owner.getByText('Waiting for the first view')).toBeVisible();
  await expect(owner.getByText('This address works only on this computer')).toBeVisible();

  await owner.getByRole('button', { name: 'Make the counts public' }).click();
  const counter = await owner.getByRole('region', { name: 'Counters' }).locator('pre').innerText();
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await owner.getByRole('region', { name: 'Add this tag' }).getByRole('button', { name: 'Copy' }).click();
  const tag = await owner.evaluate(() => navigator.clipboard.readText());
  expect(tag).toBe(`<script defer src="${server.url}/s/${site.id}/t.js"></script>`);

  const website = createServer((_request, response) => {
    response.setHeader('content-type', 'text/html; charset=utf-8').end(tag + counter);
  });
  await new Promise<void>((resolve) => website.listen(0, '127.0.0.1', resolve));
  try {
    const visitor = await context.newPage();
    await visitor.goto(`http://localhost:${(website.address() as AddressInfo).port}/`);
    await expect(owner.getByText('The last came from localhost, but this site is install.example.com')).toBeVisible();
    await owner.getByRole('button', { name: 'Count localhost too' }).click();
    await expect(owner.getByText('localhost is now part of this site')).toBeVisible();
    // The thread that counts may hold the old settings for a second.
    await expect(async () => {
      await visitor.reload();
      await expect(visitor.locator('span')).toHaveText(/\d/, { timeout: 2_000 });
    }).toPass();
    await expect(owner.getByText('It works')).toBeVisible();
  } finally {
    website.close();
    website.closeAllConnections();
  }

  const badges = owner.getByRole('region', { name: 'Badges' });
  await badges.getByLabel('Shows').selectOption('pagePv');
  await badges.getByLabel('Page', { exact: true }).fill('/a b');
  const markdown = await badges.locator('pre').first().innerText();
  expect(markdown).toBe(`![Page views](${server.url}/s/${site.id}/badge/pagePv.svg?path=%2Fa+b)`);
  await expect
    .poll(() => badges.locator('img').evaluate((image: HTMLImageElement) => image.naturalWidth))
    .toBeGreaterThan(0);
});
