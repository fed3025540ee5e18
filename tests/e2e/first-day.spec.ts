/** The README's first steps, with each preset. */
import { headlineValue, middayZone, openDashboard } from '@/tests/support/dashboard-page';
import { expect, test } from '@/tests/support/e2e';
import { listenLocally } from '@/tests/support/local-server';

const COUNTER = '<span data-footfall-count="sitePv">…</span>';
const PAGES = ['/', '/posts/one', '/posts/two', '/about'];

for (const { preset, counter, named } of [
  { preset: 'Blog', counter: '4', named: PAGES },
  { preset: 'Product site', counter: '…', named: PAGES },
  { preset: 'Counts only', counter: '…', named: [] },
]) {
  test(`${preset}: what the first four views show`, async ({ owner, context }) => {
    await owner.goto('/sites/new');
    await owner.getByLabel('Domain', { exact: true }).fill('localhost');
    await owner.getByLabel('Name (optional)').fill(`My ${preset}`);
    await owner.getByLabel('Time zone').selectOption(middayZone());
    await owner.getByRole('radio', { name: preset }).check();
    await owner.getByRole('button', { name: 'Add the site' }).click();
    await expect(owner.getByRole('heading', { level: 1 })).toContainText(`My ${preset}`);
    const tag = await owner.locator('code', { hasText: '<script' }).first().innerText();
    const id = /\/s\/(\w+)\//.exec(tag)![1];

    const website = await listenLocally((_, response) => {
      response.setHeader('content-type', 'text/html; charset=utf-8').end(`<!doctype html>${tag}${COUNTER}`);
    });
    try {
      const reader = await context.newPage();
      for (const path of PAGES) {
        const answered = reader.waitForResponse(named.length ? /\/name$/ : /\/hit$/);
        await reader.goto(`http://localhost:${website.port}${path}`);
        await answered;
      }
      await expect(reader.locator('span')).toHaveText(counter);
      await reader.close();
    } finally {
      await website.close();
    }

    await openDashboard(owner, `/sites/${id}`);
    await expect(owner.getByRole('button', { name: 'Today' })).toBeVisible();
    await expect(headlineValue(owner, 'Views')).toHaveText('4');
    const pages = owner.getByRole('table', { name: 'Pages', exact: true }).first();
    await expect(pages.getByText('Unnamed page')).toHaveCount(named.length ? 0 : 3);
    for (const path of named) await expect(pages).toContainText(path);
    const trust = owner.getByRole('region', { name: 'How far can I trust this?' });
    await expect(trust.getByText('of views measured')).toHaveCount(preset === 'Counts only' ? 0 : 1);
    await expect(trust.getByText('Core Web Vitals')).toHaveCount(preset === 'Product site' ? 1 : 0);
  });
}
