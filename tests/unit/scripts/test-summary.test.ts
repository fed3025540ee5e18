import { expect, test } from 'vitest';
import { failedTestLines, failuresOf, lastLine, timeLines, type TestRun } from '@/scripts/test-summary';

const file = (changes = {}) => ({ path: 'a.test.ts', ms: 1_000, passed: 3, failed: [], skipped: 0, ...changes });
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

function runWithFailures(failed: { name: string; message: string }[]) {
  return runWith({ steps: [step({ ok: false, files: [file({ failed })] }), step({ name: 'e2e' })] });
}

test('a failed test is named again, with its message and its place in the project', () => {
  const message = [
    '\u001b[31mexpected 503 to be 200\u001b[39m',
    '',
    '    at poll (node_modules/vitest/index.js:1:1)',
    '    at a.test.ts:7:3',
  ].join('\n');
  const run = runWithFailures([{ name: 'it counts', message }]);
  expect(failedTestLines(run).map((line) => line.trim())).toEqual([
    'Failed: a.test.ts › it counts',
    'expected 503 to be 200',
    'at a.test.ts:7:3',
    '',
  ]);
  expect(lastLine(run)).toBe('6 passed, 1 failed, 0 skipped; FAILED: unit');
});

test('of many long failures only the starts of the first ten are repeated, and all are counted', () => {
  const run = runWithFailures(Array(50).fill({ name: 'it counts', message: `${'x'.repeat(5_000)}\n`.repeat(100) }));
  const lines = failedTestLines(run);
  expect(lines.filter((line) => line.startsWith('Failed:'))).toHaveLength(10);
  expect(lines).toContain('And 40 more, named above.');
  expect(lines.join('\n').length).toBeLessThan(25_000);
  expect(lastLine(run)).toContain('50 failed');
});
