import { codeOf } from '@/lib/protocol/codes';
import { addSite, headlineValue, openDashboard, rowsOf } from '@/tests/support/dashboard-page';
import { expect, test } from '@/tests/support/e2e';
import { sendReport } from '@/tests/support/reports';

const card = (page, name: string) => page.getByRole('region', { name, exact: true });
const on = (system: string, status: 1 | 4 = 1) => ({ os: codeOf('os', system)!, status });

test('a device filters, and a tab that is off leads to its switch', async ({ owner, server }) => {
  const site = await addSite(server, [on('iOS'), on('iOS', 4), on('Android'), on('Windows')]);
  await openDashboard(owner, `/sites/${site.id}`);
  expect(await rowsOf(owner, 'Devices')).toEqual([
    ['Mobile', '2', '3', '75%'],
    ['Desktop', '1', '1', '25%'],
  ]);
  await expect(card(owner, 'Audience').getByRole('columnheader', { name: 'Visitors' })).toBeVisible();

  await owner.getByRole('link', { name: 'Mobile' }).click();
  await expect(headlineValue(owner, 'Views')).toHaveText('3');
  await card(owner, 'Audience').getByRole('link', { name: 'Systems' }).click();
  await expect
    .poll(() => rowsOf(owner, 'Systems'))
    .toEqual([
      ['iOS', '1', '2', '67%'],
      ['Android', '1', '1', '33%'],
    ]);

  await owner.getByRole('link', { name: 'Remove the filter' }).click();
  await card(owner, 'Audience').getByRole('link', { name: 'Countries' }).click();
  await expect(card(owner, 'Audience')).toContainText('which countries your readers are in');
  await expect(card(owner, 'Audience').locator('p a')).toHaveAttribute('href', /\/labels#country$/);
});

test('the Live card follows new views on a share link, and says when it cannot', async ({ page, server }) => {
  const site = await addSite(server, [{}]);
  await page.clock.install();
  await openDashboard(page, (await server.api.post(`/sites/${site.id}/shares`)).url);
  await sendReport(server, site, { page: '/post', source: codeOf('source', 'Google')! });
  await server.api.post(`/sites/${site.id}/names`, { addresses: ['/post'] });
  const afterPoll = (text: string) =>
    expect(async () => {
      await page.clock.fastForward(10_000);
      await expect(card(page, 'Live')).toContainText(text, { timeout: 3_000 });
    }).toPass();

  await afterPoll('/post');
  await expect(card(page, 'Live')).toContainText('2 views in the last 30 minutes');
  expect(await rowsOf(page, 'Sources of these views')).toEqual([
    ['Direct', '1'],
    ['Google', '1'],
  ]);
  await page.route(/\/live\?/, (route) => route.abort());
  await afterPoll('Not connected');
});
