import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export class SetupError extends Error {}

/**
 * Runs a program in the project's folder, and resolves to its exit code. A signal ends both it and this process.
 * @param {string} command
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} [options]
 * @returns {Promise<number>}
 */
export function run(command, args, options = {}) {
  const child = spawn(command, args, { cwd: ROOT, stdio: 'inherit', ...options });
  /** @param {NodeJS.Signals} signal */
  const passOn = (signal) => {
    child.once('exit', () => process.kill(process.pid, signal)).kill(signal);
  };
  process.once('SIGTERM', passOn).once('SIGINT', passOn);
  return new Promise((resolve, reject) => {
    child.once('error', reject).once('close', (code) => {
      process.off('SIGTERM', passOn).off('SIGINT', passOn);
      resolve(code ?? 1);
    });
  });
}

/**
 * @param {string} file
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} [options]
 */
export function runTypeScript(file, args, options) {
  return run(process.execPath, ['--import', 'tsx', file, ...args], options);
}

/**
 * Says that a long step is still going. Progress goes to standard error, which keeps a command's own output clean.
 * @template Result
 * @param {string} doing
 * @param {Promise<Result>} step
 */
export function withProgress(doing, step) {
  const started = Date.now();
  const timer = setInterval(
    () => console.error(`  still ${doing} (${Math.round((Date.now() - started) / 1000)} s)`),
    15_000,
  );
  return step.finally(() => clearInterval(timer));
}
