import { format } from 'node:util';
import { expect, test, vi } from 'vitest';
import { logPrinted } from '@/lib/server/entry/printed-text';

function logged(...parts: unknown[]) {
  const log = { info: vi.fn(), warn: vi.fn(), error: vi.fn() };
  logPrinted(log, `${format(...parts)}\n`);
  return (['warn', 'error'] as const).flatMap((level) =>
    log[level].mock.calls.map(([{ err }]) => ({ level, message: err.message, stack: err.stack })),
  );
}

const driverError = () => Object.assign(new Error('It failed'), { args: ['hunter2'] });

test('a warning is logged without its colours', () => {
  expect(logged('\x1b[33m⚠\x1b[39m Slow')).toEqual([{ level: 'warn', message: '⚠ Slow', stack: undefined }]);
});

test('an error is one entry, with its stack', () => {
  expect(logged('unhandledRejection:', driverError())).toEqual([
    { level: 'error', message: 'unhandledRejection: Error: It failed', stack: expect.stringContaining('driverError') },
  ]);
});

test.each([
  ['an error’s properties', [driverError()]],
  ['its cause', [new Error('Outer', { cause: driverError() })]],
  ['the properties of an error without a stack', [Object.assign(driverError(), { stack: '' })]],
  ['an object', ['With', { password: 'hunter2' }, new Error('It failed')]],
])('the log leaves out %s', (_name, parts) => {
  expect(format(...parts)).toContain('hunter2');
  expect(logged(...parts)).toHaveLength(1);
  expect(JSON.stringify(logged(...parts))).not.toContain('hunter2');
});

test('an empty line is not logged', () => expect(logged('')).toEqual([]));
