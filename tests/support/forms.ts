import type { Page } from '@playwright/test';
import { expect } from './e2e';

/** Holds the page's changes until the function that this gives is called, as a slow line would. */
export async function holdChanges(page: Page) {
  let release: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/api/v1/**', async (route) => {
    if (route.request().method() !== 'GET') await released;
    await route.continue();
  });
  return release;
}

export async function save(page: Page) {
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(page.getByText('Saved.', { exact: true })).toBeVisible();
}

export function errorOn(page: Page) {
  return page.getByRole('main').getByRole('alert');
}
