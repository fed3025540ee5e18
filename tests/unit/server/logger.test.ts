import { expect, onTestFinished, test, vi } from 'vitest';
import { withoutFloods } from '@/lib/server/logger';

test('a flood of one message is thinned and counted, and other messages pass', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const lines: object[] = [];
  const record = (fields: object, message: string) => void lines.push({ ...fields, message });
  const log = withoutFloods({ info: record, warn: record, error: record });
  for (let count = 0; count < 1_000; count++) log.error({}, 'A store failed');
  log.info({}, 'Stopped');
  vi.advanceTimersByTime(1_000);
  log.error({}, 'A store failed');
  expect(lines.slice(4)).toEqual([
    { message: 'A store failed' },
    { message: 'Stopped' },
    { message: 'A store failed', skipped: 995 },
  ]);
});
