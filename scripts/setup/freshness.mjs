import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hasNextBuild } from '../../lib/server/next-internals.mjs';
import { ROOT } from './run.mjs';

const BUILD_INPUTS = [
  ...['app', 'components', 'lib', 'messages', 'prisma', 'scripts', 'sdk', 'instrumentation.ts'],
  ...['next.config.ts', 'package.json', 'package-lock.json', 'postcss.config.mjs', 'proxy.ts', 'tsconfig.json'],
];
const DERIVED_FOLDERS = ['generated', 'dist', 'node_modules', '__pycache__'];
const STAMP = join(ROOT, 'dist', 'sources.sha256');

/**
 * @param {string} folder
 * @param {(name: string) => boolean} wanted
 * @returns {string[]}
 */
function filesIn(folder, wanted) {
  return readdirSync(join(ROOT, folder), { withFileTypes: true })
    .filter(({ name }) => wanted(name))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? filesIn(path, (name) => !DERIVED_FOLDERS.includes(name)) : [path];
    });
}

/** By content, as a checkout or a copy changes times without changing anything. */
export function hashSources() {
  const hash = createHash('sha256');
  for (const file of filesIn('.', (name) => BUILD_INPUTS.includes(name)).sort()) {
    hash.update(`${file}\0`).update(readFileSync(join(ROOT, file)));
  }
  return hash.digest('hex');
}

/** @param {string} sourcesHash */
export function markBuilt(sourcesHash) {
  writeFileSync(STAMP, sourcesHash);
}

export function isBuilt() {
  return hasNextBuild(ROOT) && existsSync(STAMP) && readFileSync(STAMP, 'utf8') === hashSources();
}

/**
 * @param {string} file
 * @returns {Record<string, { version?: string, optional?: boolean, devOptional?: boolean }>}
 */
function packagesIn(file) {
  return existsSync(join(ROOT, file)) ? JSON.parse(readFileSync(join(ROOT, file), 'utf8')).packages : {};
}

/** Whether npm's record of node_modules matches the lock file, and the native SQLite driver loads in this Node. */
export function isInstalled() {
  const installed = packagesIn('node_modules/.package-lock.json');
  const isComplete = Object.entries(packagesIn('package-lock.json')).every(
    ([path, { version, optional, devOptional }]) =>
      !path || (installed[path] ? installed[path].version === version : optional || devOptional),
  );
  const loadDriver = ['-e', "new (require('better-sqlite3'))(':memory:')"];
  return isComplete && spawnSync(process.execPath, loadDriver, { cwd: ROOT, stdio: 'ignore' }).status === 0;
}
