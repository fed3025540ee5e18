/** `npm test`: every check, in order of speed. `npm test -- lint unit` runs only those named. */
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findChromium } from './services';
import { provideTestPrograms } from './test-programs';

interface Tally {
  passed: number;
  failed: number;
  skipped: number;
}

const folder = mkdtempSync(join(tmpdir(), 'footfall-results-'));
const reportFile = join(folder, 'report.json');
const total: Tally = { passed: 0, failed: 0, skipped: 0 };

function succeeds(script: string, ...args: string[]): boolean {
  const env = { ...process.env, PLAYWRIGHT_JSON_OUTPUT_FILE: reportFile, NEXT_TELEMETRY_DISABLED: '1' };
  return spawnSync(process.execPath, [`node_modules/${script}`, ...args], { stdio: 'inherit', env }).status === 0;
}

function tallyReport(read: (report: never) => Tally): void {
  if (!existsSync(reportFile)) return;
  const tally = read(JSON.parse(readFileSync(reportFile, 'utf8')) as never);
  for (const outcome of ['passed', 'failed', 'skipped'] as const) total[outcome] += tally[outcome];
  rmSync(reportFile);
}

function vitest(project: string): boolean {
  const reporters = ['--reporter=default', '--reporter=json', `--outputFile.json=${reportFile}`];
  const ok = succeeds('vitest/vitest.mjs', 'run', '--project', project, ...reporters);
  tallyReport((report: Record<`num${'Passed' | 'Failed' | 'Pending'}Tests`, number>) => ({
    passed: report.numPassedTests,
    failed: report.numFailedTests,
    skipped: report.numPendingTests,
  }));
  return ok;
}

function playwright(): boolean {
  if (!findChromium()) return true;
  const ok = succeeds('@playwright/test/cli.js', 'test', '--reporter=list,json');
  tallyReport(({ stats }: { stats: Record<'expected' | 'unexpected' | 'skipped', number> }) => ({
    passed: stats.expected,
    failed: stats.unexpected,
    skipped: stats.skipped,
  }));
  return ok;
}

const steps: Record<string, () => boolean> = {
  lint: () => succeeds('eslint/bin/eslint.js', '--max-warnings', '0', '.'),
  types: () => succeeds('typescript/bin/tsc', '--noEmit'),
  unit: () => vitest('unit'),
  integration: () => vitest('integration'),
  system: () => vitest('system'),
  e2e: playwright,
};

function main(asked: string[]): boolean {
  const unknown = asked.find((name) => !Object.hasOwn(steps, name));
  if (unknown) {
    console.error(`There is no step "${unknown}". The steps are ${Object.keys(steps).join(', ')}.`);
    return false;
  }
  const missing = provideTestPrograms();
  const failures = Object.entries(steps)
    .filter(([name]) => !asked.length || asked.includes(name))
    .filter(([name, step]) => {
      console.log(`\n== ${name}`);
      return !step();
    })
    .map(([name]) => name);
  if (process.env.CI && (missing.length || total.skipped)) failures.push('CI may skip nothing');

  console.log(['', ...missing, ...(failures.length ? [`Failed: ${failures.join(', ')}`] : [])].join('\n'));
  console.log(`${total.passed} passed, ${total.failed} failed, ${total.skipped} skipped`);
  return !failures.length;
}

process.exitCode = main(process.argv.slice(2)) ? 0 : 1;
rmSync(folder, { recursive: true });
