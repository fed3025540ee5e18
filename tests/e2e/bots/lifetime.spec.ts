import { addBot, messages } from '@/tests/support/bots';
import { expect, test } from '@/tests/support/e2e';
import { save } from '@/tests/support/forms';

test('users are imported after their dates’ order is chosen, and the import is undone', async ({ owner, server }) => {
  const bot = await addBot(server, { id: 'moved_bot' });
  await bot.updates(messages(1, 3, { at: Date.now() }));
  const newUsers = async () => (await server.api.get(`${bot.path}/stats`)).newUsers.value;
  await owner.goto(`${bot.path}/settings`);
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

test('lifetime users are turned off only after a confirmation', async ({ owner, server }) => {
  const bot = await addBot(server, { id: 'lasting_bot', keepLifetime: true });
  const keepsLifetime = async () => (await server.api.get(bot.path)).keepLifetime;
  await owner.goto(`${bot.path}/settings`);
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
