/**
 * What `npm start`, `npm test` and the like run. It installs and builds where needed, then hands over.
 * This file and scripts/setup/ are JavaScript because they run before anything that reads TypeScript is installed.
 */
import { ensureBuilt, ensureInstalled } from './setup/ensure.mjs';
import { runTypeScript, SetupError } from './setup/run.mjs';

const [first = '', ...rest] = process.argv.slice(2);
const tools = new Map([
  ['--test', 'scripts/test.ts'],
  ['--bench', 'bench/run.ts'],
]);

try {
  await ensureInstalled();
  if (first === '--test-quick') {
    const failure = await runTypeScript('scripts/generate.ts', []);
    process.exit(failure || (await runTypeScript('scripts/test.ts', ['--quick', ...rest])));
  }
  await ensureBuilt({ isForced: first === '--build' });
  const tool = tools.get(first);
  if (tool) process.exit(await runTypeScript(tool, rest));
  // In this process, which package.json starts with `exec`, so that a signal to npm reaches the server itself.
  if (first !== '--prepare' && first !== '--build') await import(new URL('../dist/footfall.js', import.meta.url).href);
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  console.error(`footfall: ${error.message}`);
  process.exit(1);
}
