import { formatHash, hashPage } from '@/lib/protocol/page';
import { addSite, openDashboard, rowsOf } from '@/tests/support/dashboard-page';
import { expect, test } from '@/tests/support/e2e';
import { upload } from '@/tests/support/imports';
import { sendReport } from '@/tests/support/reports';

const WITHOUT_STORAGE = { status: 4, detail: 1 };

const panel = (page, name: string) => page.getByRole('region', { name, exact: true });
const cause = (page, title: string) => page.locator('#trust li', { has: page.getByText(title, { exact: true }) });

test('the trust panel goes by what was measured, also on a share link', async ({ page, server }) => {
  const site = await addSite(server, [{}, {}, ...Array(3).fill(WITHOUT_STORAGE)], { sendDetail: false });
  await openDashboard(page, (await server.api.post(`/sites/${site.id}/shares`)).url);
  await page.getByText('All causes, explained').click();
  await expect(cause(page, 'Opting out')).toBeVisible();
  await expect(cause(page, 'Do Not Track')).toHaveCount(0);
  await expect(cause(page, 'www and other domains')).toContainText('translated copies');

  await server.api.patch(`/sites/${site.id}`, { sendDetail: true, honourDoNotTrack: true });
  await page.reload();
  await expect(cause(page, 'Do Not Track')).toContainText('honoured for part of this range');
  await expect(cause(page, 'Browsers that cannot remember a visit')).toContainText('5 views were counted without it');
  await expect(cause(page, 'Browsers that cannot remember a visit')).not.toContainText('0%');

  await sendReport(server, site, WITHOUT_STORAGE);
  await page.reload();
  await expect(cause(page, 'Browsers that cannot remember a visit')).toContainText('at least 1 view (17%)');
  await expect(cause(page, 'Browsers that cannot remember a visit')).toBeVisible();
});

test('a label that was just turned on says since when, not that nobody came', async ({ owner, server }) => {
  const site = await addSite(server, [{}]);
  await server.api.patch(`/sites/${site.id}`, { labels: ['country'] });
  await openDashboard(owner, `/sites/${site.id}?audience=country`);
  await expect(panel(owner, 'Audience')).toContainText(/Measured since .* within 10 minutes/);
  await expect(panel(owner, 'Audience')).not.toContainText('No visitors');
});

test('a label that comes after it was turned off is not called a loss', async ({ owner, server }) => {
  const site = await addSite(server, [{}]);
  const label = { method: 'POST', body: 'referrer\nforum.example', headers: { origin: `https://${site.domain}` } };
  expect((await server.fetch(`/s/${site.id}/label`, label)).status).toBe(403);
  await expect
    .poll(async () => (await server.api.get(`/sites/${site.id}/trust`)).refusals)
    .toMatchObject([{ reason: 'turned_off' }]);
  await openDashboard(owner, `/sites/${site.id}`);
  await expect(cause(owner, 'Requests that were turned away')).toContainText('0 requests');
});

test('deleting the page that is shown confirms it, and explains the shares', async ({ owner, server }) => {
  const site = await addSite(server, [{ page: '/secret' }, { page: '/kept' }]);
  await server.api.post(`/sites/${site.id}/names`, { addresses: ['/secret', '/kept'] });
  await openDashboard(owner, `/sites/${site.id}?page=${formatHash(hashPage('/secret'))}`);
  const button = { name: 'Delete this page’s data' };
  await owner.getByRole('button', button).click();
  await owner.getByRole('dialog').getByRole('textbox').fill('/secret');
  await owner.getByRole('dialog').getByRole('button', button).click();

  await expect(owner.getByText('The data of /secret has been deleted')).toBeInViewport();
  await expect(panel(owner, 'Pages')).toContainText('1 view was of pages whose data was deleted');
  expect(await rowsOf(owner, 'Pages')).toEqual([['/kept', '1', '1', '50%']]);

  await owner.reload();
  await expect(owner.getByText('That page has no data')).toBeVisible();
  await expect(owner.getByRole('button', button)).toHaveCount(0);
});

test('a gap between imported days is a gap, and the history ends only once', async ({ owner, server }) => {
  const site = await addSite(server);
  await upload(server, `/sites/${site.id}/imports`, 'date,views\n2025-03-01,5\n2025-03-04,7\n2025-03-05,8\n');
  async function rowsUntil(to: string) {
    await openDashboard(owner, `/sites/${site.id}?from=2025-03-01&to=${to}&metric=views`);
    await owner.getByRole('button', { name: /table/i }).first().click();
    return (await rowsOf(owner, 'Trend')).map(([period, views]) => [period!.split(' · ').slice(1).join(' · '), views]);
  }
  expect(await rowsUntil('2025-03-05')).toEqual([
    ['imported', '5'],
    ['1 day without data · A gap in the history begins', '–'],
    ['1 day without data', '–'],
    ['imported', '7'],
    ['imported · Imported history ends here', '8'],
  ]);
  await expect(owner.getByText('2 days in this range have no data: a gap')).toBeVisible();
  expect((await rowsUntil('2025-03-04')).at(-1)).toEqual(['imported', '7']);
});

test('sites with one domain are told apart, and the domain is shown in its own script', async ({ owner, server }) => {
  const domain = `例子${crypto.randomUUID().slice(0, 4)}.中国`;
  const sites = [];
  for (const name of [undefined, undefined, `<b>${domain}`]) sites.push(await addSite(server, [], { domain, name }));
  for (const [index, name] of [domain, `${domain} (2)`, `<b>${domain}`].entries()) {
    // The server is shared, so the sites of other tests may fill the first page.
    await owner.goto(`/?search=${domain}`);
    await owner.getByRole('link', { name, exact: true }).click();
    await expect(owner).toHaveTitle(`${name} · Footfall`);
    await owner.getByRole('link', { name: 'Data', exact: true }).click();
    await expect(owner).toHaveTitle(`Data · ${name} · Footfall`);
    await owner.goto((await server.api.post(`/sites/${sites[index].id}/shares`)).url);
    await expect(owner.getByRole('heading', { level: 1 })).toHaveText(name);
    expect(await owner.title()).toContain(name);
  }
});
