import { createOwner, expect, signIn, test } from '@/tests/support/e2e';
import { BOT_TOKEN, MAIL_PASSWORD, startHttpReceiver, startMailReceiver } from '@/tests/support/receivers';
import { startServer } from '@/tests/support/server';

test('an owner adds, tests, edits and removes each kind of destination', async ({ page, context }) => {
  const server = await startServer({ env: { FOOTFALL_ALLOW_PRIVATE_FETCH: 'true' } });
  const [http, mail] = [await startHttpReceiver(), await startMailReceiver()];
  const card = (name: string) => page.getByRole('region', { name, exact: true });

  async function add(name: string, fields: Record<string, string>, choices: Record<string, string>) {
    const form = card('Add a destination');
    for (const [label, value] of Object.entries(choices)) await form.getByLabel(label).selectOption(value);
    for (const [label, value] of Object.entries({ Name: name, ...fields }))
      await form.getByLabel(label, { exact: true }).fill(value);
    await form.getByRole('button', { name: 'Add destination' }).click();
    await card(name).getByRole('button', { name: 'Send a test' }).click();
    await expect(card(name).getByRole('status')).toHaveText('The test message was delivered.');
  }

  try {
    await createOwner(server);
    await signIn(context, server);
    await page.goto(`${server.url}/alerts`, { waitUntil: 'networkidle' });
    await add('Hook', { Address: http.webhook.url }, { 'Send to': 'webhook' });
    const secret = await page.getByText(/^whsec_/).innerText();

    await page.getByRole('button', { name: 'Add a destination' }).click();
    const chat = { 'Bot API server (optional)': http.url, 'Bot token': BOT_TOKEN, Chat: '-1001234' };
    await add('Group', chat, { 'Language of the messages': 'zh-CN' });
    expect(http.requests[1].json.text).toContain('测试消息');

    await page.getByRole('button', { name: 'Add a destination' }).click();
    const { host, port, user, from, to } = mail.target;
    const account = { 'User name (optional)': user, 'Password (optional)': MAIL_PASSWORD };
    const addresses = { 'SMTP server': host, Port: String(port), From: from, To: to.join(', ') };
    await add('Mail', { ...account, ...addresses }, { 'Send to': 'smtp', Encryption: 'none' });
    expect(mail.mails).toMatchObject([{ to }]);

    await card('Group').getByRole('button', { name: 'Edit' }).click();
    await card('Group').getByLabel('Spikes').uncheck();
    await card('Group').getByRole('button', { name: 'Save' }).click();
    await expect(card('Group').getByText('Spikes')).toBeHidden();
    http.answers.push({ status: 400, body: '{"ok":false,"description":"Bad Request: chat not found"}' });
    await card('Group').getByRole('button', { name: 'Send a test' }).click();
    await expect(card('Group').getByRole('alert')).toContainText('chat not found');

    const source = (await (await page.request.get(`${server.url}/alerts`)).text()) + server.output();
    for (const hidden of [secret, 'secret-path', BOT_TOKEN, MAIL_PASSWORD]) expect(source).not.toContain(hidden);

    await card('Hook').getByRole('button', { name: 'Remove' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
    await expect(card('Hook')).toBeHidden();
  } finally {
    await Promise.all([server.close(), http.close(), mail.close()]);
  }
});
