/** What `npm test` prints at its end, and whether it passes. */
import { stripVTControlCharacters } from 'node:util';

export interface FailedTest {
  name: string;
  message: string;
}

export interface FileResult {
  path: string;
  ms: number;
  passed: number;
  failed: FailedTest[];
  skipped: number;
}

export interface StepResult {
  name: string;
  ok: boolean;
  ms: number;
  files: FileResult[];
}

export interface TestRun {
  steps: StepResult[];
  /** Less than the sum of the steps, as some run side by side. */
  ms: number;
  stepsNotRun: string[];
  /** Programs that were missing or left out. */
  without: string[];
  isCi: boolean;
}

const SLOWEST_FILES = 5;
const MAX_FAILED_TESTS = 10;
const MAX_MESSAGE_LINES = 8;
const MAX_LINE_LENGTH = 300;

function filesOf({ steps }: TestRun): FileResult[] {
  return steps.flatMap(({ files }) => files);
}

function total(run: TestRun, outcome: 'passed' | 'skipped'): number {
  return filesOf(run).reduce((sum, file) => sum + file[outcome], 0);
}

function failedTests(run: TestRun): FailedTest[] {
  return filesOf(run).flatMap(({ path, failed }) =>
    failed.map((test) => ({ ...test, name: `${path} › ${test.name}` })),
  );
}

export function failuresOf(run: TestRun): string[] {
  const failures = run.steps.filter(({ ok }) => !ok).map(({ name }) => name);
  const hasSkips = run.without.length > 0 || total(run, 'skipped') > 0;
  return run.isCi && hasSkips ? [...failures, 'CI may skip nothing'] : failures;
}

export function timeLines(run: TestRun): string[] {
  const line = (name: string, time: number): string => `${String(Math.round(time / 1_000)).padStart(6)} s  ${name}`;
  const slowest = filesOf(run)
    .filter(({ passed, failed }) => passed + failed.length > 0)
    .sort((a, b) => b.ms - a.ms)
    .slice(0, SLOWEST_FILES);
  return [
    ...(slowest.length ? ['Slowest files:', ...slowest.map((file) => line(file.path, file.ms))] : []),
    'Steps:',
    ...run.steps.map((step) => line(step.name, step.ms)),
    line('in all', run.ms),
  ];
}

/** Said again at the end, as later steps push a failure out of a terminal, or out of what a CI service keeps. */
export function failedTestLines(run: TestRun): string[] {
  const startOf = (message: string): string[] =>
    stripVTControlCharacters(message)
      .split('\n')
      .filter((line) => line.trim() && !/^\s+at .*(node_modules|node:)/.test(line))
      .slice(0, MAX_MESSAGE_LINES)
      .map((line) => `    ${line.slice(0, MAX_LINE_LENGTH)}`);
  const failed = failedTests(run);
  const left = failed.length - MAX_FAILED_TESTS;
  return [
    ...failed.slice(0, MAX_FAILED_TESTS).flatMap(({ name, message }) => [`Failed: ${name}`, ...startOf(message), '']),
    ...(left > 0 ? [`And ${left} more, named above.`, ''] : []),
  ];
}

/** Stands alone: it names whatever keeps the counts from meaning that all is well. */
export function lastLine(run: TestRun): string {
  const listed = (label: string, names: string[]): string[] => (names.length ? [`${label} ${names.join(', ')}`] : []);
  return [
    `${total(run, 'passed')} passed, ${failedTests(run).length} failed, ${total(run, 'skipped')} skipped`,
    ...listed('without', run.without),
    ...listed('steps not run:', run.stepsNotRun),
    ...listed('FAILED:', failuresOf(run)),
  ].join('; ');
}
