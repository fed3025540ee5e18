import { expect, test } from '@/tests/support/e2e';
import { sendReport } from '@/tests/support/reports';

test('an owner types a title, publishes the most-read list and removes the title', async ({ owner, server }) => {
  const site = await server.api.post('/sites', { domain: 'titles.localhost' });
  await sendReport(server, site, { page: '/a' });
  await server.api.post(`/sites/${site.id}/names`, { addresses: ['/a'] });
  await owner.goto(`/sites/${site.id}/names`);
  await owner.getByRole('button', { name: 'Edit /a' }).click();
  const title = owner.getByRole('textbox', { name: 'Title', exact: true });
  await title.fill('<b>Hello</b>');
  await title.press('Enter');
  await expect(owner.getByRole('link', { name: 'No title (0)' })).toBeVisible();

  const install = await owner.context().newPage();
  await install.goto(`/sites/${site.id}/install`);
  const card = install.getByRole('region', { name: 'Most-read list' });
  await expect(card.getByRole('listitem')).toHaveText(['<b>Hello</b>']);
  await card.getByRole('button', { name: 'Make the list public' }).click();
  await expect(card.getByText('<ol data-footfall-top="10"></ol>')).toBeVisible();

  await owner.bringToFront();
  await owner.getByRole('button', { name: 'Remove the title' }).click();
  await expect(owner.getByRole('link', { name: 'No title (1)' })).toBeVisible();
  await expect(title).toHaveValue('');
  expect(await (await server.fetch(`/s/${site.id}/top`)).json()).toEqual({ rows: [] });
});

test('an owner builds a campaign link, and is told while it would not be counted', async ({ owner, server }) => {
  const site = await server.api.post('/sites', { domain: 'links.example' });
  await owner.goto(`/sites/${site.id}/links`);
  await expect(owner.getByText('This site does not count campaigns yet')).toBeVisible();
  await owner.getByLabel('Page to link to').fill('/pricing?plan=a#faq');
  await owner.getByRole('textbox', { name: 'Campaign' }).fill('spring sale');
  await expect(owner.locator('pre')).toHaveText('https://links.example/pricing?plan=a&utm_campaign=spring+sale#faq');

  await server.api.patch(`/sites/${site.id}`, { arrivalDays: 1 });
  await owner.reload();
  await expect(owner.getByLabel('Page to link to')).toBeVisible();
  await expect(owner.getByText('This site does not count campaigns yet')).toHaveCount(0);
});
