/** The packages that only the browser tests need. They have a lock of their own, so that `npm start` leaves them out. */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, run } from './setup/run.mjs';

export const TEST_PACKAGES = join(ROOT, 'tests/packages');

const LOCK = join(TEST_PACKAGES, 'package-lock.json');
/** A copy of the lock that was last installed in full. */
const INSTALLED_LOCK = join(TEST_PACKAGES, 'node_modules/.installed-lock.json');

export async function installTestPackages(): Promise<void> {
  const lock = readFileSync(LOCK, 'utf8');
  if (existsSync(INSTALLED_LOCK) && readFileSync(INSTALLED_LOCK, 'utf8') === lock) return;
  console.log('Installing tests/packages…');
  const args = ['ci', '--prefix', '.', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  const exitCode = await run('npm', args, { cwd: TEST_PACKAGES, shell: process.platform === 'win32' });
  if (exitCode) throw new Error('tests/packages could not be installed; npm says why above.');
  writeFileSync(INSTALLED_LOCK, lock);
}
