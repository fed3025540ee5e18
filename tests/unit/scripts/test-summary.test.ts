import { expect, test } from 'vitest';
import { failuresOf, lastLine, timeLines, type TestRun } from '@/scripts/test-summary';

const file = (changes = {}) => ({ path: 'a.test.ts', ms: 1_000, passed: 3, failed: 0, skipped: 0, ...changes });
const step = (changes = {}) => ({ name: 'unit', ok: true, ms: 2_000, files: [file()], ...changes });

function runWith(changes: Partial<TestRun>): TestRun {
  return { steps: [step()], ms: 9_000, stepsNotRun: [], without: [], isCi: false, ...changes };
}

const skipping = [step({ files: [file(), file({ skipped: 2 })] })];

test.for([
  { changes: { isCi: true }, line: '3 passed, 0 failed, 0 skipped', passes: true },
  {
    changes: { steps: skipping, without: ['PostgreSQL', 'Redis'], stepsNotRun: ['e2e'] },
    line: '6 passed, 0 failed, 2 skipped; without PostgreSQL, Redis; steps not run: e2e',
    passes: true,
  },
  {
    changes: { steps: [step({ name: 'types', ok: false, files: [] }), step()] },
    line: '3 passed, 0 failed, 0 skipped; FAILED: types',
    passes: false,
  },
  {
    changes: { steps: skipping, isCi: true },
    line: '6 passed, 0 failed, 2 skipped; FAILED: CI may skip nothing',
    passes: false,
  },
  {
    changes: { without: ['nginx'], isCi: true },
    line: '3 passed, 0 failed, 0 skipped; without nginx; FAILED: CI may skip nothing',
    passes: false,
  },
])('a run ends with $line', ({ changes, line, passes }) => {
  expect(lastLine(runWith(changes))).toBe(line);
  expect(!failuresOf(runWith(changes)).length).toBe(passes);
});

test('the five slowest files are listed, then every step', () => {
  const files = [3, 1, 6, 2, 5, 4].map((seconds) => file({ path: `file${seconds}`, ms: seconds * 1_000 }));
  expect(timeLines(runWith({ steps: [step({ files })] })).map((line) => line.trim())).toEqual([
    'Slowest files:',
    ...[6, 5, 4, 3, 2].map((seconds) => `${seconds} s  file${seconds}`),
    'Steps:',
    '2 s  unit',
    '9 s  in all',
  ]);
});
