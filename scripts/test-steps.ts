/** The steps of `npm test`: the program that each runs, and how its report is read. */
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import type { JSONReport, JSONReportSuite, JSONReportTest, TestError } from '@playwright/test/reporter';
import type { JsonTestResults } from 'vitest/node';
import { findChromium } from './services';
import { run } from './setup/run.mjs';
import { passesPythonTool } from './test-python';
import type { FileResult, StepResult } from './test-summary';

type Outcome = Pick<StepResult, 'ok' | 'files'>;

const OUTSIDE_TESTS = 'outside any test';

async function passesNpmScript(name: string): Promise<boolean> {
  return !(await run('npm', ['run', '--silent', name], { shell: process.platform === 'win32' }));
}

async function lint(): Promise<Outcome> {
  const passed = [
    await passesPythonTool('ruff', 'check'),
    await passesPythonTool('ruff', 'format', '--check'),
    await passesNpmScript('lint'),
  ];
  return { ok: passed.every(Boolean), files: [] };
}

async function types(): Promise<Outcome> {
  const passed = [await passesPythonTool('mypy'), await passesNpmScript('types')];
  return { ok: passed.every(Boolean), files: [] };
}

async function withReport<Report>(
  runTests: (reportFile: string) => Promise<number>,
  read: (report: Report) => FileResult[],
): Promise<Outcome> {
  const folder = mkdtempSync(join(tmpdir(), 'footfall-results-'));
  const reportFile = join(folder, 'report.json');
  try {
    const exitCode = await runTests(reportFile);
    if (!existsSync(reportFile)) return { ok: false, files: [] };
    return { ok: !exitCode, files: read(JSON.parse(readFileSync(reportFile, 'utf8')) as Report) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function readVitest({ testResults }: JsonTestResults): FileResult[] {
  return testResults.map(({ name, message, startTime, endTime, assertionResults }) => {
    const passed = assertionResults.filter(({ status }) => status === 'passed').length;
    const failed = assertionResults
      .filter(({ status }) => status === 'failed')
      .map(({ fullName, failureMessages }) => ({ name: fullName, message: failureMessages?.[0] ?? '' }));
    const skipped = assertionResults.length - passed - failed.length;
    if (message) failed.push({ name: OUTSIDE_TESTS, message });
    return { path: relative('.', name), ms: endTime - startTime, passed, failed, skipped };
  });
}

function vitest(project: string): Promise<Outcome> {
  const args = ['node_modules/vitest/vitest.mjs', 'run', '--project', project, '--reporter=default', '--reporter=json'];
  return withReport((reportFile) => run(process.execPath, [...args, `--outputFile.json=${reportFile}`]), readVitest);
}

function testsIn({ specs, suites = [] }: JSONReportSuite): (JSONReportTest & { title: string })[] {
  return [
    ...specs.flatMap(({ title, tests }) => tests.map((test) => ({ ...test, title }))),
    ...suites.flatMap(testsIn),
  ];
}

function textOf(error: TestError = {}): string {
  return error.stack ?? error.message ?? error.value ?? '';
}

function readPlaywright({ config, suites, errors }: JSONReport): FileResult[] {
  const files = suites.map((file) => {
    const tests = testsIn(file);
    const count = (wanted: string): number => tests.filter(({ status }) => status === wanted).length;
    const failed = tests
      .filter(({ status }) => status !== 'expected' && status !== 'skipped')
      .map(({ title, projectName, results }) => ({
        name: `${title} [${projectName}]`,
        message: textOf(results[0]?.error),
      }));
    const ms = tests.flatMap(({ results }) => results).reduce((sum, { duration }) => sum + duration, 0);
    const path = relative('.', join(config.rootDir, file.file));
    return { path, ms, passed: count('expected'), failed, skipped: count('skipped') };
  });
  const failed = errors.map((error) => ({ name: OUTSIDE_TESTS, message: textOf(error) }));
  return [...files, { path: relative('.', config.rootDir), ms: 0, passed: 0, failed, skipped: 0 }];
}

function playwright(): Promise<Outcome> {
  // A listing reports every test as skipped, and needs no browser.
  const flags = findChromium() ? ['--reporter=list,json'] : ['--list', '--reporter=json'];
  return withReport((reportFile) => {
    const env = { ...process.env, PLAYWRIGHT_JSON_OUTPUT_FILE: reportFile };
    return run(process.execPath, ['node_modules/@playwright/test/cli.js', 'test', ...flags], { env });
  }, readPlaywright);
}

const STEPS = {
  lint,
  types,
  unit: () => vitest('unit'),
  integration: () => vitest('integration'),
  system: () => vitest('system'),
  load: () => vitest('load'),
  e2e: playwright,
};

export type StepName = keyof typeof STEPS;

export async function runStep(name: StepName): Promise<StepResult> {
  console.log(`\n== ${name}`);
  const started = performance.now();
  return { name, ...(await STEPS[name]()), ms: performance.now() - started };
}
