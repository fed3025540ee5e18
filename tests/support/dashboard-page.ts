import type { Page } from '@playwright/test';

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
