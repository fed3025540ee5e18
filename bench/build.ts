/** The memory that the first `npm start` takes to install and build, in a fresh copy of the last commit. */
import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { BenchLine, Finding } from './line';

const MOST_MB = 1_000;
const SAMPLE_EVERY_MS = 100;

/** The sum counts what the processes share once for each, so it errs high. */
async function residentMbOfGroup(groupId: number): Promise<number> {
  const { stdout } = await promisify(execFile)('ps', ['-A', '-o', 'pgid=,rss=']);
  const rows = stdout.split('\n').map((line) => line.trim().split(/\s+/).map(Number));
  return (rows.reduce((sum, [group, kilobytes = 0]) => (group === groupId ? sum + kilobytes : sum), 0) * 1_024) / 1e6;
}

async function peakMb(cwd: string, script: string): Promise<number> {
  const npm = spawn('npm', ['run', script], { cwd, detached: true, stdio: ['ignore', 2, 2] });
  const exited = once(npm, 'exit');
  let peak = 0;
  while (npm.exitCode === null && npm.signalCode === null) {
    peak = Math.max(peak, await residentMbOfGroup(npm.pid ?? -1));
    await sleep(SAMPLE_EVERY_MS);
  }
  if ((await exited)[0] !== 0) throw new Error(`npm run ${script} failed`);
  return peak;
}

function inFreshCopy(): string {
  const folder = mkdtempSync(join(tmpdir(), 'footfall-fresh-'));
  execFileSync('tar', ['-x', '-C', folder], {
    input: execFileSync('git', ['archive', 'HEAD'], { maxBuffer: Infinity }),
  });
  return folder;
}

export const lines: BenchLine[] = [
  {
    name: 'build',
    async run({ quick }): Promise<Finding[]> {
      const folder = quick ? undefined : inFreshCopy();
      try {
        const peak = await (folder ? peakMb(folder, 'prepare') : peakMb('.', 'build'));
        const measured = `${Math.round(peak)} MB at most`;
        const work = 'Memory to install and build';
        return [{ work, measured, baseline: '', result: '', target: 'under 1 GB', holds: peak < MOST_MB }];
      } finally {
        if (folder) rmSync(folder, { recursive: true });
      }
    },
  },
];
