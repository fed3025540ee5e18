/** Playwright runs this before the projects that need it, also when it is started without `npm test`. */
import { test as setup } from '@playwright/test';
import { installTestPackages } from '@/scripts/test-packages';

setup('install tests/packages', async () => {
  setup.setTimeout(900_000);
  await installTestPackages();
});
