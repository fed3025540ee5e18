import { LOCALE_COOKIE } from '@/lib/common/locale';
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

/** A server of its own with stand-ins, as only it may reach loopback. */
const withStandIns = test.extend({
  async standIns({ context }, use) {
    const server = await startServer({ env: { FOOTFALL_ALLOW_PRIVATE_FETCH: 'true' } });
    const [http, mail] = [await startHttpReceiver(), await startMailReceiver()];
    await createOwner(server);
    await signIn(context, server);
    await use({ server, http, mail });
    await Promise.all([server.close(), http.close(), mail.close()]);
  },
});

withStandIns(
  'a Chinese reader is told in Chinese what was refused, and mends it',
  async ({ page, context, standIns }) => {
    const { server, http, mail } = standIns;
    await server.api.post('/alerts/destinations', { name: '邮箱', target: { ...mail.target, password: 'expired' } });
    await context.addCookies([{ name: LOCALE_COOKIE, value: 'zh-CN', url: server.url }]);
    await page.goto(`${server.url}/alerts`, { waitUntil: 'networkidle' });
    const card = (name: string) => page.getByRole('region', { name, exact: true });
    const press = (name: string, button: string) =>
      card(name).getByRole('button', { name: button, exact: true }).click();

    await press('邮箱', '发送测试消息');
    await expect(card('邮箱').getByRole('alert')).toContainText('不接受这组用户名和密码');
    await press('邮箱', '编辑');
    await card('邮箱').getByLabel('密码（可选）').fill(MAIL_PASSWORD);
    const saving = page.waitForRequest((request) => request.method() === 'PATCH');
    await press('邮箱', '保存');
    expect(Object.keys((await saving).postDataJSON())).toEqual(['password', 'expected']);
    await expect(card('邮箱').getByLabel('名称')).toBeHidden();

    mail.refusals.set('team@example.com', 550);
    await press('邮箱', '发送测试消息');
    await expect(card('邮箱').getByRole('alert')).toContainText('拒收了发给 team@example.com 的邮件（550）');
    await page.reload({ waitUntil: 'networkidle' });
    await expect(card('邮箱').getByRole('alert')).toContainText('最近一条消息未能送达所有收件人');
    await press('邮箱', '编辑');
    await card('邮箱').getByLabel('收件人').fill('owner@example.com，team');
    await press('邮箱', '保存');
    await expect(card('邮箱').getByText(/^收件人：\P{Script=Latin}+$/u)).toBeVisible();

    await page.getByRole('button', { name: '添加接收方' }).click();
    const form = card('添加接收方');
    await form.getByLabel('名称').fill('飞书群');
    await form.getByLabel('发送到').selectOption('webhook');
    await form.getByLabel('地址', { exact: true }).fill(`${http.url}/open-apis/bot/v2/hook/made-up`);
    await press('添加接收方', '添加');
    http.answers.push({ status: 200, body: '{"code":19024,"msg":"Key Words Not Found"}' });
    await press('飞书群', '发送测试消息');
    await expect(card('飞书群').getByRole('alert')).toContainText('请在机器人的自定义关键词中加入 Footfall');
    await expect(page.getByText(/Key Words|whsec_/)).toBeHidden();
    http.answers.push({ status: 200, body: '{"code":0}' });
    await press('飞书群', '发送测试消息');
    await expect(card('飞书群').getByRole('status')).toHaveText('测试消息已送达。');
    await expect(card('飞书群').getByRole('alert')).toBeHidden();
  },
);

withStandIns(
  'a destination’s form asks before ticking nothing, and undoes nobody’s change',
  async ({ page, standIns }) => {
    const { server, http } = standIns;
    const { id } = await server.api.post('/alerts/destinations', { name: 'Group', target: http.telegram });
    const path = `/alerts/destinations/${id}`;
    const stored = async () => (await server.api.get('/alerts/destinations')).rows[0];
    const card = page.getByRole('region', { name: 'Group', exact: true });
    const press = (name: string) => card.getByRole('button', { name, exact: true }).click();
    await page.goto(`${server.url}/alerts`, { waitUntil: 'networkidle' });

    await press('Edit');
    await card.getByLabel('Forum topic').fill('42');
    await card.getByLabel('Hours without data').fill('12');
    await server.api.patch(path, { locale: 'zh-CN', silenceHours: 48 });
    await press('Save');
    await expect(card.getByRole('alert')).toContainText('changed elsewhere');
    expect(await stored()).toMatchObject({ silenceHours: 48, threadId: null });
    await press('Save');
    await expect(card.getByText('topic 42')).toBeVisible();
    expect(await stored()).toMatchObject({ locale: 'zh-CN', silenceHours: 12, threadId: 42 });

    await page.getByRole('link', { name: 'Footfall' }).first().click();
    await page.waitForURL(`${server.url}/`);
    await page.goBack();
    await press('Edit');
    await expect(card.getByLabel('Forum topic')).toHaveValue('42');

    const questions: string[] = [];
    page.on('dialog', (dialog) => (questions.push(dialog.message()) < 3 ? dialog.dismiss() : dialog.accept()));
    await card.getByLabel('Only these').check();
    await press('Save');
    await card.getByLabel('Every site and bot').check();
    for (const topic of await card.getByRole('group', { name: 'Topics' }).getByRole('checkbox').all())
      await topic.uncheck();
    await press('Save');
    expect(await stored()).toMatchObject({ resources: null, topics: expect.arrayContaining(['spike']) });
    await press('Save');
    await expect(card.getByText('Paused')).toBeVisible();
    expect(questions.map((question) => question.split(' is ticked')[0])).toEqual([
      'No site or bot',
      'No topic',
      'No topic',
    ]);
  },
);
