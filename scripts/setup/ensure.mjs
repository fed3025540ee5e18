import { build } from './build.mjs';
import { isBuilt, isInstalled } from './freshness.mjs';
import { run, SetupError, withProgress } from './run.mjs';

/** @type {import('node:child_process').StdioOptions} */
const ALL_TO_STDERR = ['ignore', 2, 2];

function checkNodeVersion() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19) || major === 21 || (major === 22 && minor < 12)) {
    throw new SetupError(`This is Node ${process.versions.node}. Footfall needs 20.19, 22.12 or later.`);
  }
}

/** @param {string[]} args */
async function npm(...args) {
  // A global install from git runs this with settings that would leave out the build tools.
  const settings = ['--include=dev', '--global=false', '--location=project', '--no-audit', '--no-fund'];
  const env = { JOBS: '2', ...process.env, CHECKPOINT_DISABLE: '1' };
  const options = { env, stdio: ALL_TO_STDERR, shell: process.platform === 'win32' };
  if (await run('npm', [...args, ...settings, '--loglevel=error'], options)) {
    throw new SetupError('The install failed; npm says why above. Compiling needs python3, make and a C++ compiler.');
  }
}

/** In two steps, as npm holds on to the memory it unpacked with, and the compiler's would come on top of that. */
async function install() {
  await npm('ci', '--ignore-scripts');
  await npm('rebuild', 'better-sqlite3', 'esbuild');
}

export async function ensureInstalled() {
  checkNodeVersion();
  if (isInstalled()) return;
  console.error('Installing dependencies. Where the SQLite driver has to be compiled, this takes about 3 minutes.');
  await withProgress('installing', install());
}

/** @param {{ isForced: boolean }} options */
export async function ensureBuilt({ isForced }) {
  if (!isForced && isBuilt()) return;
  console.error('Building. This takes about half a minute, and happens again only when the sources change.');
  await withProgress('building', build());
}
