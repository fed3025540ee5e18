import type { Page } from '@playwright/test';
import { LOCALE_COOKIE } from '@/lib/common/locale';
import { expect, test } from '@/tests/support/e2e';
import { fixture, importingSite, zipOf } from '@/tests/support/imports';
import { sendReport } from '@/tests/support/reports';

async function openData(page: Page, server) {
  const site = await importingSite(server, { timeZone: 'UTC' });
  await page.goto(`${site.base}/data`, { waitUntil: 'networkidle' });
  return site;
}

const pick = (page: Page, name: string, content: string | Buffer) =>
  page.locator('input[type=file]').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();

test('the owner says which column is which, and then the encoding', async ({ owner: page, server }) => {
  const site = await openData(page, server);
  await pick(page, 'odd.csv', Buffer.from('Reads;Link\n5;/caf\xe9s\n', 'latin1'));
  await expect(page.getByRole('button', { name: 'Read again' })).toBeDisabled();
  await page.locator('[name=viewsColumn]').selectOption('1: Reads');
  await page.locator('[name=pathColumn]').selectOption('2: Link');
  await press(page, 'Read again');
  const preview = page.getByRole('region', { name: 'Preview of odd.csv' });
  await expect(preview).toContainText('/cafés');
  await expect(preview).toContainText('Encoding: Windows-1252');

  await preview.getByText('Change columns or encoding').click();
  await preview.getByLabel('Encoding').selectOption('windows-1251');
  await expect(preview.getByRole('button', { name: 'Import', exact: true })).toBeDisabled();
  await press(page, 'Read again');
  await expect(page.getByRole('cell', { name: '/cafйs' })).toBeVisible();
  await expect(preview).toHaveCount(1);
  await press(page, 'Import');
  await expect(page.getByText('odd.csv was imported.')).toBeVisible();
  expect(await site.counts('/cafйs')).toMatchObject({ pagePv: 5, sitePv: 5 });
});

test('the owner says that each row is one view', async ({ owner: page, server }) => {
  const site = await openData(page, server);
  await pick(page, 'log.csv', 'When,Where\n2025-03-01 09:00,/a\n2025-03-01 10:00,/a\n');
  await page.locator('[name=viewsColumn]').selectOption('Each row is one view');
  await page.locator('[name=dateColumn]').selectOption('1: When');
  await page.locator('[name=pathColumn]').selectOption('2: Where');
  await press(page, 'Read again');
  await press(page, 'Import');
  await expect(page.getByText('1 day with 2 views')).toBeVisible();
  expect(await site.counts('/a')).toMatchObject({ pagePv: 2, sitePv: 2 });
});

for (const button of ['Import', 'Discard']) {
  test(`${button} after a reply to Import was lost says "already imported"`, async ({ owner: page, server }) => {
    const site = await openData(page, server);
    await pick(page, 'Counter.csv', fixture('blog-counter.csv'));
    await expect(page.getByRole('table', { name: 'Top pages' })).toContainText('Hello, 世界');
    // The line stays down, so the page cannot find out by itself.
    await page.route('**/api/v1/account', (route) => route.abort());
    await page.route('**/apply', (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await press(page, 'Import');
    await expect(page.getByText('The server could not be reached')).toBeVisible();
    await press(page, button);
    await expect(page.getByText('Preview of')).toBeHidden();
    await expect(page.getByText('Counter.csv was already imported')).toBeVisible();
    expect((await site.counts()).sitePv).toBe(1245);
  });
}

test('a page that finds out by itself that a lost Import went through says so', async ({ owner: page, server }) => {
  const site = await openData(page, server);
  await pick(page, 'Counter.csv', fixture('blog-counter.csv'));
  await page.route('**/apply', (route) => route.fetch().then(() => route.abort()));
  await press(page, 'Import');
  await expect(page.getByText('Counter.csv was already imported')).toBeVisible();
  await expect(page.getByText('Preview of')).toBeHidden();
  expect((await site.counts()).sitePv).toBe(1245);
});

test('an import in which every day is skipped says so', async ({ owner: page, server }) => {
  const site = await openData(page, server);
  await sendReport(server, site);
  const { days } = await server.api.get(`${site.base}/stats?from=${day(-1)}&to=${day(0)}`);
  await pick(page, 'today.csv', `date,views\n${days.find(({ views }) => views).date},50\n`);
  await expect(page.getByText('Nothing would be imported.')).toBeVisible();
  await press(page, 'Import');
  await expect(page.getByRole('status').filter({ hasText: 'Nothing was imported from today.csv' })).toContainText(
    'Every day in the file is skipped',
  );
  await expect(page.getByText('today.csv was imported')).toBeHidden();
});

function day(fromToday: number) {
  return new Date(Date.now() + fromToday * 86_400_000).toISOString().slice(0, 10);
}

test('a whole file is refused in Chinese', async ({ owner: page, server }) => {
  await page.context().addCookies([{ name: LOCALE_COOKIE, value: 'zh-CN', url: server.url }]);
  await openData(page, server);
  const refusals: [string | Buffer, string][] = [
    [zipOf({ 'a.csv': 'date,views\n' }).subarray(0, -10), '是损坏或不完整的 zip'],
    [zipOf({ 'xl/workbook.xml': '' }), '请另存为 CSV'],
    ['[{"url":"/a","time":"many"}]', '第 1 条记录的 time 字段'],
    ['<html>', '也不是按日期或页面统计浏览量的表格'],
    ['x,y\n/,12\n', '并运行：复制\\copy (SELECT'],
  ];
  for (const [content, words] of refusals) {
    await pick(page, '旧', content);
    const alert = page.getByRole('alert').filter({ hasText: words });
    await expect(alert).toBeVisible();
    await expect(alert).not.toContainText(/\b(is|the)\b/);
  }
});
