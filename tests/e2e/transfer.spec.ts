import { readFileSync } from 'node:fs';
import { LOCALE_COOKIE } from '@/lib/common/locale';
import { expect, test } from '@/tests/support/e2e';
import { fixtureFiles, importingSite, zipOf } from '@/tests/support/imports';

const fileOf = (name: string, content: string | Buffer) => ({
  name,
  mimeType: 'text/plain',
  buffer: Buffer.from(content),
});

test('a file is previewed, imported and undone', async ({ owner: page, server }) => {
  const site = await importingSite(server);
  await page.goto(`${site.base}/data`, { waitUntil: 'networkidle' });
  const picker = page.getByLabel('Choose a file');

  await picker.setInputFiles(fileOf('bad.csv', 'date,views\n2025-03-01,5\n2025-03-02,abc\n'));
  await expect(page.getByText('bad.csv, line 3, column 2 (views)')).toBeVisible();

  await picker.setInputFiles(fileOf('unclear.csv', 'date,views\n03/04/2025,7\n'));
  await page.getByRole('button', { name: 'Day, month, year' }).click();
  await expect(page.getByRole('region', { name: 'Preview of unclear.csv' })).toContainText('Apr 3, 2025');
  await page.getByRole('button', { name: 'Discard' }).click();
  await expect(page.getByText('Preview of')).toBeHidden();

  await picker.setInputFiles(fileOf('plausible.zip', zipOf(fixtureFiles('plausible'))));
  await expect(page.getByRole('table', { name: 'Top pages' })).toContainText('/你好');
  expect((await site.counts()).sitePv).toBe(0);
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(page.getByText('2 days with 160 views')).toBeVisible();
  expect((await site.counts()).sitePv).toBe(160);

  await page.getByRole('button', { name: 'Undo' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByText('Undone', { exact: true })).toBeVisible();
  expect((await site.counts()).sitePv).toBe(0);
});

test('a refusal names the line, the column and the cause in Chinese too', async ({ owner: page, server }) => {
  const site = await importingSite(server);
  await page.context().addCookies([{ name: LOCALE_COOKIE, value: 'zh-CN', url: server.url }]);
  await page.goto(`${site.base}/data`, { waitUntil: 'networkidle' });
  await page.getByLabel('选择文件').setInputFiles(fileOf('旧.csv', '日期,浏览量\n2025-03-01,5\n2025-03-02,abc\n'));
  await expect(page.getByText('旧.csv 第 3 行第 2 列（浏览量）：“abc”不是有效的计数')).toBeVisible();
});

test('starting counts are typed, and move with the site’s archive', async ({ owner: page, server }) => {
  const site = await importingSite(server);
  await page.goto(`${site.base}/data`, { waitUntil: 'networkidle' });
  await page.getByLabel('Site views (PV)').fill('1,000');
  await page.getByLabel('Site visitors (UV)').fill('400');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('Saved.', { exact: true })).toBeVisible();
  await page.getByLabel('Page address').fill('https://example.com/a/');
  await page.getByLabel('Page views (PV)').fill('50');
  await page.getByRole('button', { name: 'Set for this page' }).click();
  await expect(page.getByRole('cell', { name: '/a', exact: true })).toBeVisible();

  const downloading = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Download archive' }).click();
  const archive = readFileSync(await (await downloading).path());
  await page.goto('/import', { waitUntil: 'networkidle' });
  await page.getByLabel('Choose an archive').setInputFiles(fileOf('site.ndjson.gz', archive));
  await page.getByLabel('Another id').fill('moved-site');
  await page.getByRole('button', { name: 'Import with this id' }).click();
  await expect(page.getByText(/example.com.* was added/)).toBeVisible();
  const counts = await (await server.fetch('/s/moved-site/counts?path=/a')).json();
  expect(counts).toMatchObject({ sitePv: 1000, siteUv: 400, pagePv: 50 });
});
