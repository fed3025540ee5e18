import { expect, OWNER, test } from '@/tests/support/e2e';

test('a wrong password is explained, and the right one signs in', async ({ page }) => {
  await page.goto('/people');
  await expect(page).toHaveURL('/sign-in?next=%2Fpeople');
  await page.getByLabel('Email').fill(OWNER.email);
  await page.getByLabel('Password').fill('not the password');
  await page.getByRole('button', { name: 'Sign in' }).click();
  await expect(page.getByText('The email address or the password is wrong.')).toBeVisible();
  await page.getByLabel('Password').fill(OWNER.password);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await expect(page).toHaveURL('/people');
});

test('an invited viewer sees the chosen site only, until removed', async ({ owner, server, browser }) => {
  await server.api.post('/sites', { domain: 'granted.example' });
  await server.api.post('/sites', { domain: 'withheld.example' });
  await owner.goto('/people');
  await owner.getByLabel('granted.example').check();
  await owner.getByRole('button', { name: 'Create invitation' }).click();
  const link = await owner.getByText(/\/join\//).innerText();

  const viewer = await browser.newPage();
  await viewer.goto(link);
  await viewer.getByLabel('Email').fill('viewer@example.com');
  await viewer.getByLabel('Password').fill('the viewer’s password');
  await viewer.getByRole('button', { name: 'Create account' }).click();
  await expect(viewer.getByRole('main')).toContainText('granted.example');
  await expect(viewer.getByRole('main')).not.toContainText('withheld.example');

  await owner.reload();
  const row = owner.getByRole('listitem').filter({ hasText: 'viewer@example.com' });
  await expect(owner.getByRole('button', { name: 'Create invitation' })).toBeEnabled();
  await row.getByRole('button', { name: 'Remove' }).click();
  await owner.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
  await expect(row).toHaveCount(0);
  await viewer.reload();
  await expect(viewer).toHaveURL(`${server.url}/sign-in`);
  await viewer.goto(link);
  await expect(viewer.getByRole('heading')).toHaveText('This link no longer works');
  await viewer.close();
});

test('a token is shown once, works, and can be revoked', async ({ owner, server }) => {
  await owner.goto('/account');
  await owner.getByLabel('What is it for?').fill('<b>reports</b>');
  await owner.getByRole('button', { name: 'Create token' }).click();
  const token = await owner.getByText(/^ff_/).innerText();
  const status = async () =>
    (await server.fetch('/api/v1/sites', { headers: { authorization: `Bearer ${token}` } })).status;
  expect(await status()).toBe(200);

  await owner.reload();
  expect(await owner.content()).not.toContain(token);
  await expect(owner.getByRole('button', { name: 'Create token' })).toBeEnabled();
  const row = owner.getByRole('listitem').filter({ hasText: '<b>reports</b>' });
  await row.getByRole('button', { name: 'Revoke' }).click();
  await owner.getByRole('dialog').getByRole('button', { name: 'Revoke' }).click();
  await expect(row).toHaveCount(0);
  expect(await status()).toBe(401);
});
