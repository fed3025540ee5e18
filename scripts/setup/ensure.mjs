import { isBuilt, isInstalled } from './freshness.mjs';
import { run, runTypeScript, SetupError, withProgress } from './run.mjs';

/** @type {import('node:child_process').StdioOptions} */
const ALL_TO_STDERR = ['ignore', 2, 2];

function checkNodeVersion() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19) || major === 21 || (major === 22 && minor < 12)) {
    throw new SetupError(`This is Node ${process.versions.node}. Footfall needs 20.19, 22.12 or later.`);
  }
}

export async function ensureInstalled() {
  checkNodeVersion();
  if (isInstalled()) return;
  console.error('Installing dependencies. Where the SQLite driver has to be compiled, this takes about 3 minutes.');
  // A global install from git runs this with settings that would leave out the build tools.
  const args = [
    'ci',
    '--include=dev',
    '--global=false',
    '--location=project',
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
  ];
  const env = { JOBS: 'max', ...process.env, FOOTFALL_INSTALLING: '1', CHECKPOINT_DISABLE: '1' };
  const install = run('npm', args, { env, stdio: ALL_TO_STDERR, shell: process.platform === 'win32' });
  if (await withProgress('installing', install)) {
    throw new SetupError('The install failed; npm says why above. Compiling needs python3, make and a C++ compiler.');
  }
}

export async function ensureBuilt() {
  if (isBuilt()) return;
  console.error('Building. This takes about a minute, and happens again only when the sources change.');
  if (await withProgress('building', runTypeScript('scripts/build.ts', [], { stdio: ALL_TO_STDERR }))) {
    throw new SetupError('The build failed; the cause is above.');
  }
}
