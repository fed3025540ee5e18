import { expect, test } from '@/tests/support/e2e';
import { errorOn, save } from '@/tests/support/forms';

const payloadsOf = async (server, id) =>
  (await server.api.get(`/bots/${id}`)).channelRules.map(({ payload }) => payload);
const ruleTexts = (page) => page.getByLabel('Text', { exact: true });

async function openChannels(page, server, id) {
  await server.api.post('/bots', { id, username: 'some_bot' });
  await page.goto(`/bots/${id}/channels`);
  await expect(page.getByRole('button', { name: 'Add a rule' })).toBeEnabled();
}

async function typeRule(page, payload) {
  await page.getByRole('button', { name: 'Add a rule' }).click();
  await ruleTexts(page).last().fill(payload);
}

async function countAsChannel(page, payload) {
  await page.getByLabel('Link payload').fill(payload);
  await page.getByRole('button', { name: 'Count it as a channel' }).click();
  await expect(page.getByText(`count as the channel “${payload}”`)).toBeVisible();
}

test('a channel that is removed and counted again is shown, and kept by the next save', async ({ owner, server }) => {
  await openChannels(owner, server, 'again_bot');
  await countAsChannel(owner, 'promo');
  await owner.getByRole('button', { name: 'Remove rule' }).click();
  await save(owner);
  await countAsChannel(owner, 'promo');
  await expect(ruleTexts(owner)).toHaveValue('promo');
  await typeRule(owner, 'other');
  await save(owner);
  expect(await payloadsOf(server, 'again_bot')).toEqual(['promo', 'other']);
});

test('a typed rule stays when a link is counted as a channel', async ({ owner, server }) => {
  await openChannels(owner, server, 'typed_bot');
  await typeRule(owner, 'typed');
  await countAsChannel(owner, 'promo');
  await expect(ruleTexts(owner)).toHaveCount(2);
  await save(owner);
  expect(await payloadsOf(server, 'typed_bot')).toEqual(['typed', 'promo']);
});

test('rules that someone else added are told of, and kept', async ({ owner, server }) => {
  await openChannels(owner, server, 'shared_bot');
  await typeRule(owner, 'mine');
  await server.api.patch('/bots/shared_bot', { channelRules: [{ match: 'exact', payload: 'theirs' }] });
  await owner.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(errorOn(owner)).toContainText('changed elsewhere');
  await expect(ruleTexts(owner).last()).toHaveValue('theirs');
  await save(owner);
  expect(await payloadsOf(server, 'shared_bot')).toEqual(['mine', 'theirs']);
});

test('a stale settings page does not shorten a retention that it never touched', async ({ owner, server }) => {
  await server.api.post('/bots', { id: 'kept_bot' });
  await owner.goto('/bots/kept_bot/settings');
  await owner.locator('[name=commands]').fill('start, /help');
  await server.api.patch('/bots/kept_bot', { retentionDays: 400 });
  await save(owner);
  await expect(owner.locator('[name=retentionDays]')).toHaveValue('400');
  expect(await server.api.get('/bots/kept_bot')).toMatchObject({ retentionDays: 400, commands: ['/start', '/help'] });
});

test('a username saved right after adding the bot stays shown, and can be corrected', async ({ owner, server }) => {
  await owner.goto('/new-bot');
  await owner.locator('[name=id]').fill('named_bot');
  await owner.locator('[name=id]').press('Enter');
  const username = owner.getByLabel('Telegram username');
  for (const name of ['mistyped_bot', 'right_bot']) {
    await username.fill(`@${name}`);
    await save(owner);
    await expect(username).toHaveValue(name);
  }
  expect(await server.api.get('/bots/named_bot')).toMatchObject({ username: 'right_bot' });
});

test('after adding a bot, Back lists it', async ({ owner }) => {
  await owner.goto('/new-bot');
  await owner.getByRole('link', { name: 'Overview' }).click();
  await owner.locator('a[href="/new-bot"]').first().click();
  await owner.getByPlaceholder('my_bot').fill('listed_bot');
  await owner.getByPlaceholder('my_bot').press('Enter');
  await expect(owner.getByRole('heading', { level: 1 })).toContainText('listed_bot');
  await owner.goBack();
  await expect(owner.getByRole('link', { name: 'listed_bot' }).first()).toBeVisible();
});

test('of a pasted token only the number is sent, and a Mini App gets its tag and links', async ({ owner, server }) => {
  await server.api.post('/bots', { id: 'app_bot', username: 'some_bot', telegramId: 11 });
  await owner.context().grantPermissions(['clipboard-write']);
  await owner.goto('/bots/app_bot/install');
  const sent: string[] = [];
  owner.on('request', (request) => sent.push(request.url() + request.postData()));
  const card = owner.getByRole('region', { name: 'Mini App' });
  const field = card.getByLabel('The bot’s number on Telegram');
  await field.click();
  await owner.evaluate(() => navigator.clipboard.writeText('7000000001:AAsecret9secret8secret7secret6secret'));
  await field.press('ControlOrMeta+V');
  await expect(field).toHaveValue('7000000001');
  await expect(card).toContainText('Only its number was kept');
  await card.getByRole('button', { name: 'Save' }).click();
  await expect(card.getByText('Saved.', { exact: true })).toBeVisible();
  expect(await server.api.get('/bots/app_bot')).toMatchObject({ telegramId: 7_000_000_001 });
  expect(sent.join()).not.toContain('secret');
  await expect(card).toContainText(`${server.url}/s/bots/app_bot/app.js`);

  await owner.goto('/bots/app_bot/channels');
  await owner.getByLabel('Link payload').fill('ads');
  await expect(owner.getByText('https://t.me/some_bot?startapp=ads')).toBeVisible();
});
