/**
 * The Python that only `npm test` needs: python-telegram-bot, ruff and mypy from conda-forge. It lies in node_modules,
 * which git, the linters, the build and the package all leave alone.
 */
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram, isLeftOut } from './services';
import { ROOT, run } from './setup/run.mjs';

/** The oldest python-telegram-bot 22, on the oldest Python that it takes. A linter's new rules must not fail a run. */
const PACKAGES = ['python=3.9', 'python-telegram-bot=22.0', 'mypy=1.17', 'ruff=0.16'];

const FOLDER = join(ROOT, 'node_modules/.cache/python');
/** Written last, so that an install which was cut short is made again. */
const STAMP = join(FOLDER, 'installed.txt');
/** With the folder, as an environment holds its own path and does not survive a move. */
const INSTALLED = [FOLDER, ...PACKAGES].join('\n');

/** The folder that holds `python`, `ruff` and `mypy`. */
export function findPythonTools(): string | undefined {
  if (isLeftOut('micromamba') || !existsSync(STAMP)) return undefined;
  return readFileSync(STAMP, 'utf8') === INSTALLED ? join(FOLDER, 'bin') : undefined;
}

export function installPythonTools(): void {
  const micromamba = findProgram(['micromamba']);
  if (!micromamba || isLeftOut('micromamba') || findPythonTools()) return;
  console.log(`Installing ${PACKAGES.join(', ')} from conda-forge…`);
  rmSync(FOLDER, { recursive: true, force: true });
  const args = ['create', '--yes', '--quiet', '--prefix', FOLDER, '--override-channels', '--channel', 'conda-forge'];
  if (spawnSync(micromamba, [...args, ...PACKAGES], { stdio: 'inherit' }).status === 0) writeFileSync(STAMP, INSTALLED);
}

/** Whether the tool found nothing wrong. A missing one passes here: the run's last line names it, and CI fails on it. */
export async function passesPythonTool(tool: 'ruff' | 'mypy', ...args: string[]): Promise<boolean> {
  const folder = findPythonTools();
  return !folder || (await run(join(folder, tool), args)) === 0;
}
