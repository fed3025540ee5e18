/** What `npm test` prints at its end, and whether it passes. */

export interface FileResult {
  path: string;
  ms: number;
  passed: number;
  failed: number;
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

function total({ steps }: TestRun, outcome: 'passed' | 'failed' | 'skipped'): number {
  return steps.flatMap(({ files }) => files).reduce((sum, file) => sum + file[outcome], 0);
}

export function failuresOf(run: TestRun): string[] {
  const failures = run.steps.filter(({ ok }) => !ok).map(({ name }) => name);
  const hasSkips = run.without.length > 0 || total(run, 'skipped') > 0;
  return run.isCi && hasSkips ? [...failures, 'CI may skip nothing'] : failures;
}

export function timeLines({ steps, ms }: TestRun): string[] {
  const line = (name: string, time: number): string => `${String(Math.round(time / 1_000)).padStart(6)} s  ${name}`;
  const slowest = steps
    .flatMap(({ files }) => files)
    .filter(({ passed, failed }) => passed + failed > 0)
    .sort((a, b) => b.ms - a.ms)
    .slice(0, SLOWEST_FILES);
  return [
    ...(slowest.length ? ['Slowest files:', ...slowest.map((file) => line(file.path, file.ms))] : []),
    'Steps:',
    ...steps.map((step) => line(step.name, step.ms)),
    line('in all', ms),
  ];
}

/** Stands alone: it names whatever keeps the counts from meaning that all is well. */
export function lastLine(run: TestRun): string {
  const listed = (label: string, names: string[]): string[] => (names.length ? [`${label} ${names.join(', ')}`] : []);
  return [
    `${total(run, 'passed')} passed, ${total(run, 'failed')} failed, ${total(run, 'skipped')} skipped`,
    ...listed('without', run.without),
    ...listed('steps not run:', run.stepsNotRun),
    ...listed('FAILED:', failuresOf(run)),
  ].join('; ');
}
