import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { tableOf } from '@/lib/api/csv-export';
import { attachmentHeaders, toCsv } from '@/lib/http/csv';
import { openApp, type App } from '@/tests/support/app';
import { everyAddress, fillInstance } from '@/tests/support/filled-instance';
import { download, importingSite } from '@/tests/support/imports';
import { sendReport } from '@/tests/support/reports';

let app: App;
let filled: Awaited<ReturnType<typeof fillInstance>>;
beforeAll(async () => void (filled = await fillInstance((app = await openApp()))));
afterAll(() => app.close());

const RANGE = 'from=2025-01-01&to=2025-03-10';
const csvAt = async (address: string) => (await download(app, `${address}&format=csv`)).toString();

it('exports every list and trend, with a row for each of its own', async () => {
  const withoutTable = new Set();
  for (const [address, route] of await everyAddress(app, [filled.site.id], [filled.bot.id])) {
    if (route.access !== 'read') continue;
    if (!tableOf(route)) withoutTable.add(route.path.split('/').slice(3).join('/'));
    else {
      const [header, ...rows] = parse(await csvAt(address), { bom: true });
      const reply = await app.api.get(address);
      expect(header.length, address).toBeGreaterThan(1);
      if (!route.table) expect(rows, address).toHaveLength((reply.rows ?? reply.points ?? reply.days).length);
      expect(
        rows.flat().filter((cell) => /^=|object Object/.test(cell)),
        address,
      ).toEqual([]);
    }
  }
  // Single figures, not lists.
  expect([...withoutTable].sort()).toEqual(['headline', 'pages/lookup', 'trust']);
});

it('opens in Excel: a mark, Chinese as it is, and no hash or label taken for anything else', async () => {
  const pages = await csvAt(`${filled.site.base}/pages?${RANGE}`);
  expect(pages.startsWith('\uFEFFhash,path,')).toBe(true);
  expect(pages).toContain('\r\n0xc9a70b60,/你好,');
  expect(await csvAt(`${filled.site.base}/breakdown/event?${RANGE}`)).toContain("\r\n'=signup,");
  const { headers } = await app.api.send('GET', `${filled.site.base}/stats?${RANGE}&format=csv`);
  expect(headers.get('content-disposition')).toBe(
    `attachment; filename="footfall-sites-${filled.site.id}-stats-2025-01-01-2025-03-10.csv"`,
  );
});

it('ends the pages with the views beyond the cap on new pages', async () => {
  const capped = await openApp({ env: { FOOTFALL_NEW_PAGES_PER_DAY: '2' } });
  onTestFinished(() => capped.close());
  const site = await importingSite(capped);
  for (const page of ['/a', '/a', '/b', '/c', '/d', '/e']) await sendReport(capped, site, { page });
  const rowsAt = async (query: string) =>
    parse(await download(capped, `${site.base}/pages?format=csv&${query}`), { from: 2 }).map((row) => [row[1], row[3]]);

  expect(await rowsAt('')).toEqual([
    ['', '2'],
    ['', '1'],
    ['(other pages)', '3'],
  ]);
  expect(await rowsAt('limit=1')).toEqual([['', '2']]);
});

it('writes hours as numbers, and marks as text only what a user wrote', async () => {
  const hours = parse(await csvAt(`${filled.bot.path}/breakdown/hour?${RANGE}`), { from: 2 }).map(([hour]) => hour);
  expect(hours).toEqual(Array.from({ length: 24 }, (_, hour) => String(hour)));
  const marked = new Set();
  for (const [address, route] of await everyAddress(app, [filled.site.id], [filled.bot.id])) {
    if (!tableOf(route)) continue;
    for (const cell of parse(await csvAt(address), { bom: true }).flat()) if (/^'[^-]/.test(cell)) marked.add(cell);
  }
  expect([...marked]).toEqual(["'=signup", "'=Launch"]);
});

it('puts a trend’s dates first', async () => {
  expect(await csvAt(`${filled.site.base}/trend?${RANGE}`)).toMatch(/^\uFEFFfrom,to,startsAt,views,/);
});

it('writes days that import again as the same days', async () => {
  const copy = await importingSite(app);
  await copy.import(await csvAt(`${filled.site.base}/stats?${RANGE}`));
  expect(await copy.days()).toEqual(await filled.site.days());
});

it('names a download in any script, beside a plain name', () => {
  expect(attachmentHeaders('text/csv', 'site-例子"\r\n.csv')['content-disposition']).toBe(
    `attachment; filename="site--.csv"; filename*=UTF-8''site-%E4%BE%8B%E5%AD%90-.csv`,
  );
});

it('refuses another format, and a reply that is no list', async () => {
  expect((await app.api.send('GET', `${filled.site.base}/stats?format=xml`)).status).toBe(400);
  expect((await app.api.send('GET', `${filled.site.base}/headline?format=csv`)).status).toBe(400);
});

it('keeps any text whole, and lets none start a formula or pass for a number', () => {
  const text = fc.string({ unit: fc.constantFrom(...'=+-@＝ \t\r\n",;e01.a你'), maxLength: 8 });
  fc.assert(
    fc.property(text, (given) => {
      const [, [cell, number]] = parse(toCsv({ columns: ['a', 'b'], rows: [[given, -1.5]] }), { bom: true });
      expect([given, `'${given}`]).toContain(cell);
      expect(cell).not.toMatch(/^\s*[=+\-@＝]/);
      if (cell.trim()) expect(Number(cell)).toBeNaN();
      expect(number).toBe('-1.5');
    }),
    { numRuns: 2000 },
  );
});
