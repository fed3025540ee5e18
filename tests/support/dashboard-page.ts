import type { Page } from '@playwright/test';
import { sendReport, type ReportFields } from './reports';
import type { TestServer } from './server';

/** A zone in which it is now about noon, so that no test runs across a site's midnight. */
export function middayZone() {
  const zones = ['Pacific/Honolulu', 'America/Phoenix', 'America/Sao_Paulo', 'UTC', 'Asia/Dubai', 'Asia/Shanghai'];
  const hourIn = (timeZone: string) => Number(new Date().toLocaleString('en-GB', { hour: 'numeric', timeZone }));
  return zones.toSorted((a, b) => Math.abs(hourIn(a) - 12) - Math.abs(hourIn(b) - 12))[0]!;
}

export function headline(page: Page, label: string) {
  return page.getByRole('group', { name: label, exact: true });
}

export function headlineValue(page: Page, label: string) {
  return headline(page, label).locator('[data-value]');
}

/** The text of each cell of each row below the table's head. */
export function rowsOf(page: Page, table: string) {
  return page
    .getByRole('table', { name: table, exact: true })
    .locator('tbody tr')
    .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent)));
}

/** A site of its own for one test, with these reports counted. */
export async function addSite(server: TestServer, reports: ReportFields[] = [], settings = {}) {
  const domain = `${crypto.randomUUID().slice(0, 8)}.example`;
  const site = await server.api.post('/sites', { domain, timeZone: middayZone(), ...settings });
  for (const report of reports) await sendReport(server, site, report);
  return site;
}

/** The trend is drawn in the browser, so once it is there the page's buttons work. */
export async function openDashboard(page: Page, path: string) {
  await page.goto(path);
  await page.getByRole('application').first().waitFor();
}
