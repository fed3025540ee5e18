import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { LOW_MEMORY_BUILD, NEXT_COMMAND } from '../../lib/server/next-internals.mjs';
import { hashSources, markBuilt } from './freshness.mjs';
import { run, SetupError } from './run.mjs';

/** Each is a process of its own, so that none adds to the memory of the next. */
const STEPS = [
  ['--import', 'tsx', 'scripts/generate.ts'],
  [NEXT_COMMAND, 'build'],
  ['--import', 'tsx', 'scripts/finish-build.ts'],
];

const SETTINGS = {
  NODE_ENV: /** @type {const} */ ('production'),
  NEXT_TELEMETRY_DISABLED: '1',
  ...LOW_MEMORY_BUILD,
};

/**
 * Shows what the step printed only where it fails.
 * @param {string[]} args
 */
async function runQuietly(args) {
  const folder = mkdtempSync(join(tmpdir(), 'footfall-build-'));
  const log = join(folder, 'output');
  const output = openSync(log, 'w');
  try {
    const env = { ...process.env, ...SETTINGS };
    if (!(await run(process.execPath, args, { env, stdio: ['ignore', output, output] }))) return;
    console.error(readFileSync(log, 'utf8'));
    throw new SetupError(
      'The build failed. If no cause is above, it may have run out of memory: it needs up to 1 GB. ' +
        'On a smaller server, install the packed file: see docs/deploying.md.',
    );
  } finally {
    closeSync(output);
    rmSync(folder, { recursive: true });
  }
}

/** Builds what `footfall start` runs: the generated sources, the Next app and the command in dist/. */
export async function build() {
  const sources = hashSources();
  for (const step of STEPS) await runQuietly(step);
  markBuilt(sources);
}
