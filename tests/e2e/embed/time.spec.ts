import type { Page } from '@playwright/test';
import { expect, settle, test, type TestSite } from '@/tests/support/embed';
import type { FootfallHost } from '@/tests/support/footfall-host';

async function visitAt(time: string, host: FootfallHost, site: TestSite, page: Page) {
  host.clock.time = Date.parse(time);
  await page.clock.setFixedTime(time);
  return site.visit(page);
}

const readable = { 'access-control-allow-origin': '*' };
const refusal = () =>
  Response.json({ counted: false, error: { message: 'Busy.' } }, { status: 503, headers: readable });

test('visitors of a range are browsers, not visitor-days', async ({ page, host, addSite, otherBrowser }) => {
  const site = await addSite();
  await visitAt('2025-03-01T04:00Z', host, site, page);
  await visitAt('2025-03-02T04:00Z', host, site, page);
  await visitAt('2025-03-02T05:00Z', host, site, await otherBrowser());
  await visitAt('2025-03-09T04:00Z', host, site, page);
  expect(await site.query('stats', ['2025-03-01', '2025-03-09'])).toMatchObject({ visitors: 2, visitorDays: 4 });
  expect(await site.query('stats', ['2025-03-02', '2025-03-09'])).toMatchObject({ visitors: 2 });
  expect(await site.query('stats', ['2025-03-03', '2025-03-09'])).toMatchObject({ visitors: 1 });
});

test('a return after exactly 256 days is a visitor, and not a new one', async ({ page, host, addSite }) => {
  const site = await addSite();
  await visitAt('2025-01-01T04:00Z', host, site, page);
  expect(await visitAt('2025-09-14T04:00Z', host, site, page)).toMatchObject({ status: 2, detail: 255 });
  expect(await site.query('stats', ['2025-09-14', '2025-09-14'])).toMatchObject({ visitors: 1, newVisitors: 0 });
});

test('midnight is the site’s, not the browser’s', async ({ host, addSite, otherBrowser }) => {
  const site = await addSite({ timeZone: 'Asia/Shanghai' });
  const page = await otherBrowser({ timezoneId: 'America/New_York', locale: 'ar-EG' });
  await visitAt('2025-11-15T15:50Z', host, site, page);
  await visitAt('2025-11-15T16:10Z', host, site, page);
  expect((await site.query('stats', ['2025-11-15', '2025-11-16'])).days).toMatchObject([
    { date: '2025-11-15', views: 1, visitors: 1 },
    { date: '2025-11-16', views: 1, visitors: 1 },
  ]);
});

test('a view at 17:00Z belongs to the next day at UTC+8, in every panel', async ({ page, host, addSite }) => {
  const site = await addSite({ timeZone: 'Asia/Shanghai' });
  await visitAt('2025-11-15T17:00Z', host, site, page);
  for (const [date, views] of [
    ['2025-11-15', 0],
    ['2025-11-16', 1],
  ] as const) {
    expect((await site.query('stats', [date, date])).views).toBe(views);
    for (const panel of ['pages', 'breakdown/source', 'breakdown/browser', 'breakdown/os']) {
      expect((await site.query(panel, [date, date])).rows, `${panel} on ${date}`).toHaveLength(views);
    }
  }
});

test('the day that Toronto’s clocks go forward has 23 hours', async ({ page, host, addSite }) => {
  const site = await addSite({ timeZone: 'America/Toronto' });
  for (const time of ['2024-03-10T04:59Z', '2024-03-10T05:00Z', '2024-03-11T03:59Z', '2024-03-11T04:00Z']) {
    await visitAt(time, host, site, page);
  }
  expect(site.reports.map(({ status }) => status)).toEqual([1, 2, 4, 2]);
  const { days } = await site.query('stats', ['2024-03-09', '2024-03-12']);
  expect(days.map(({ views }: { views: number }) => views)).toEqual([1, 2, 1, 0]);
  expect((await site.query('trend', ['2024-03-10', '2024-03-10'])).points).toHaveLength(23);
});

test('five reloads before the first reply are one visitor', async ({ page, host, addSite }) => {
  const site = await addSite();
  const held: (() => void)[] = [];
  site.relay = async (request) => {
    const response = await host.answer(request);
    await new Promise<void>((resolve) => held.push(resolve));
    return response;
  };
  await page.goto(site.url());
  for (let reload = 0; reload < 4; reload++) await page.reload();
  await site.expectTotals(5, 1);
  held.forEach((release) => release());
});

test('after a refusal the next view counts the visitor', async ({ page, host, addSite }) => {
  const site = await addSite();
  site.relay = refusal;
  await site.visit(page, '/a');
  await expect.poll(() => page.evaluate(() => localStorage.length)).toBe(0);
  site.relay = host.answer;
  await site.visit(page, '/b');
  await site.expectTotals(1, 1);
});

for (const [failure, answer] of Object.entries({
  'a proxy’s 502': () => new Response('Bad gateway', { status: 502, headers: readable }),
  'a 503 of unknown outcome': () => Response.json({ error: { message: '?' } }, { status: 503, headers: readable }),
  'a reply that cannot be read': () => new Response('{"counted":false}'),
})) {
  test(`${failure} may follow a commit, so nothing is put back or sent again`, async ({ page, host, addSite }) => {
    const site = await addSite();
    site.relay = async (request) => {
      await host.answer(request);
      return answer();
    };
    await site.visit(page, '/a');
    await settle(page);
    await site.visit(page, '/b');
    await site.expectViews(page, ['/a', '/b']);
    await site.expectTotals(2, 1);
  });
}
