/** `npm test`: every step, or those named, as in `npm test -- lint unit`. `npm run test:quick` passes `--quick`. */
import { adviceOn, installTestPrograms, missingPrograms } from './test-programs';
import { runStep, type StepName } from './test-steps';
import { failedTestLines, failuresOf, lastLine, timeLines, type StepResult } from './test-summary';

/** The steps of a stage run side by side. Those that start servers meet real deadlines, so each is a stage. */
const STAGES: StepName[][] = [['lint', 'types', 'unit'], ['integration'], ['system'], ['load'], ['e2e']];

/** `tsc` keeps only one core busy, so it runs beside the longest step. */
const QUICK_STAGES: StepName[][] = [['unit'], ['types', 'integration']];
const QUICK_WITHOUT = 'PostgreSQL,Redis,micromamba';

async function runStages(stages: StepName[][], names: string[]): Promise<StepResult[]> {
  const results: StepResult[] = [];
  for (const stage of stages) {
    results.push(...(await Promise.all(stage.filter((name) => names.includes(name)).map(runStep))));
  }
  return results;
}

async function main(args: string[]): Promise<boolean> {
  const isQuick = args[0] === '--quick';
  const stages = isQuick ? QUICK_STAGES : STAGES;
  const known: string[] = stages.flat();
  const asked = args.slice(isQuick ? 1 : 0);
  const unknown = asked.find((name) => !known.includes(name));
  if (unknown) {
    console.error(`There is no step "${unknown}". The steps are ${known.join(', ')}.`);
    return false;
  }
  if (isQuick) process.env.TEST_WITHOUT = QUICK_WITHOUT;
  else installTestPrograms();
  const missing = isQuick ? [] : missingPrograms();

  const started = performance.now();
  const steps = await runStages(stages, asked.length ? asked : known);
  const run = {
    steps,
    ms: performance.now() - started,
    stepsNotRun: STAGES.flat().filter((name) => !steps.some((step) => step.name === name)),
    without: isQuick ? QUICK_WITHOUT.split(',') : missing.map(({ name }) => name),
    isCi: Boolean(process.env.CI),
  };
  console.log(['', ...timeLines(run), '', ...failedTestLines(run), ...adviceOn(missing), lastLine(run)].join('\n'));
  return !failuresOf(run).length;
}

process.env.NEXT_TELEMETRY_DISABLED = '1';
process.exitCode = (await main(process.argv.slice(2))) ? 0 : 1;
