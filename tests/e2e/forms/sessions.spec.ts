import { expect, OWNER, test } from '@/tests/support/e2e';
import { errorOn } from '@/tests/support/forms';

async function signInAt(form, password = OWNER.password) {
  await form.getByLabel('Email').fill(OWNER.email);
  await form.getByLabel('Password').fill(password);
  await form.getByRole('button', { name: 'Sign in' }).click();
}

test('signing in leads to the view that was asked for, if it is on this instance', async ({ page, server }) => {
  const { id } = await server.api.post('/sites', { domain: 'asked.example' });
  const view = `/sites/${id}?range=7d&source=Google`;
  await page.goto(view);
  await signInAt(page);
  await expect(page).toHaveURL(view);

  await page.goto('/sign-in?next=//elsewhere.invalid/');
  await expect(page).toHaveURL('/');
});

test('a session that ends under an open form is renewed in place, and the input is saved', async ({
  owner,
  context,
  server,
}) => {
  const { id } = await server.api.post('/sites', { domain: 'ended.example' });
  await owner.goto(`/sites/${id}/settings`);
  await owner.getByLabel('Other domains').fill('kept.example');
  await context.clearCookies();
  const saveButton = owner.getByRole('button', { name: 'Save', exact: true });
  const dialog = owner.getByRole('dialog', { name: 'Sign in again' });

  await saveButton.click();
  await dialog.getByRole('button', { name: 'Cancel' }).click();
  await expect(errorOn(owner)).toHaveText('Your session has ended, so nothing was changed. Try again to sign in.');

  await saveButton.click();
  await signInAt(dialog, 'not the password');
  await expect(dialog).toContainText('the password is wrong');
  await signInAt(dialog);
  await expect(owner.getByText('Saved.', { exact: true })).toBeVisible();
  expect((await server.api.get(`/sites/${id}`)).aliases).toEqual(['kept.example']);
});

test('an error that comes after signing in again still names its field', async ({ owner, context, server }) => {
  const { id } = await server.api.post('/sites', { domain: 'named.example' });
  await owner.goto(`/sites/${id}/settings`);
  await owner.getByLabel('Name (optional)', { exact: true }).fill('n'.repeat(61));
  await context.clearCookies();
  await owner.getByRole('button', { name: 'Save', exact: true }).click();
  await signInAt(owner.getByRole('dialog', { name: 'Sign in again' }));
  await expect(errorOn(owner)).toContainText('Name (optional): ');
});

test('an invitation with nothing ticked asks first', async ({ owner, server }) => {
  const invited = async () => (await server.api.get('/invitations')).rows.filter(({ note }) => note === 'nobody yet');
  await owner.goto('/people');
  await owner.getByLabel('Who is it for?').fill('nobody yet');
  for (const answer of ['dismiss', 'accept']) {
    expect(await invited()).toHaveLength(0);
    const asked = owner.waitForEvent('dialog').then(async (question) => {
      await question[answer]();
      return question.message();
    });
    await owner.getByRole('button', { name: 'Create invitation' }).click();
    expect(await asked).toContain('will see nothing');
  }
  await expect.poll(invited).toHaveLength(1);
});
