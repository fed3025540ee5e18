import type { Route } from '@playwright/test';
import { messageUpdate } from '@/tests/support/bot-libraries';
import { middayZone } from '@/tests/support/dashboard-page';
import { expect, test } from '@/tests/support/e2e';
import { save } from '@/tests/support/forms';

test('users are imported after their dates’ order is chosen, and the import is undone', async ({ owner, server }) => {
  const path = '/bots/moved_bot';
  const { key } = await server.api.post('/bots', { id: 'moved_bot', timeZone: middayZone() });
  const now = Math.floor(Date.now() / 1_000);
  await server.fetch(`/api/v1${path}/updates`, {
    method: 'POST',
    headers: { authorization: `Bearer ${key}` },
    body: JSON.stringify([1, 2, 3].map((user) => messageUpdate(user, user, now))),
  });
  const newUsers = async () => (await server.api.get(`${path}/stats`)).newUsers.value;
  await owner.goto(`${path}/settings`);
  await expect(owner.getByRole('button', { name: 'Save', exact: true }).first()).toBeEnabled();
  const card = owner.getByRole('region', { name: 'Import existing users' });

  const buffer = Buffer.from('user_id;first_seen\n1;03/04/2024\n2;05/04/2024\n');
  await card.getByLabel('Choose a file').setInputFiles({ name: 'users.csv', mimeType: 'text/csv', buffer });
  await card.getByRole('button', { name: /^Day, month, year/ }).click();
  await expect(card.getByText('users.csv was imported')).toBeVisible();
  await expect(card.getByRole('list', { name: 'Past imports' })).toContainText('≈2 users');
  expect(await newUsers()).toBe(1);

  await card.getByRole('button', { name: 'Undo' }).click();
  await owner.getByRole('dialog').getByRole('button', { name: 'Undo' }).click();
  await expect(card.getByText('Undone')).toBeVisible();
  expect(await newUsers()).toBe(3);
});

test('on a slow line, an import that ends after its page was left is still shown', async ({ owner, server }) => {
  await server.api.post('/bots', { id: 'slow_import_bot' });
  await owner.goto('/bots/slow_import_bot/settings');
  await expect(owner.getByRole('button', { name: 'Save', exact: true }).first()).toBeEnabled();
  const card = owner.getByRole('region', { name: 'Import existing users' });

  /** Gives the request, which is held until it is continued. */
  async function sendAndGoAway(text: string): Promise<Route> {
    let hold: (route: Route) => void = () => {};
    const held = new Promise<Route>((resolve) => (hold = resolve));
    await owner.route('**/imports?*', hold, { times: 1 });
    const file = { name: 'users.csv', mimeType: 'text/csv', buffer: Buffer.from(text) };
    await card.getByLabel('Choose a file').setInputFiles(file);
    await owner.getByRole('link', { name: 'Install', exact: true }).click();
    await expect(card).toBeHidden();
    await owner.goBack();
    await expect(card).toBeVisible();
    return held;
  }

  const refused = await sendAndGoAway('user_id,first_seen\n5123456789,soon\n');
  const told = owner.waitForEvent('dialog').then(async (dialog) => (await dialog.dismiss(), dialog.message()));
  await refused.continue();
  expect(await told).toContain('Nothing was imported');

  await (await sendAndGoAway('user_id,first_seen\n5123456789,2024-05-01\n')).continue();
  await expect(card.getByRole('list', { name: 'Past imports' })).toContainText('≈1 user');
});

test('lifetime users are turned off only after a confirmation', async ({ owner, server }) => {
  const path = '/bots/lasting_bot';
  await server.api.post('/bots', { id: 'lasting_bot', keepLifetime: true });
  const keepsLifetime = async () => (await server.api.get(path)).keepLifetime;
  await owner.goto(`${path}/settings`);
  const saveButton = owner.getByRole('button', { name: 'Save', exact: true }).first();
  await expect(saveButton).toBeEnabled();
  await owner.getByRole('switch', { name: 'Keep lifetime users' }).uncheck();

  const asked = owner.waitForEvent('dialog').then(async (dialog) => (await dialog.dismiss(), dialog.message()));
  await saveButton.click();
  expect(await asked).toContain('forgotten for good');
  expect(await keepsLifetime()).toBe(true);

  owner.once('dialog', (dialog) => dialog.accept());
  await save(owner);
  expect(await keepsLifetime()).toBe(false);
});
