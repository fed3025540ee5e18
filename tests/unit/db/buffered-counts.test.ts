import { expect, onTestFinished, test, vi } from 'vitest';
import { StoreError } from '@/lib/common/errors';
import { createBufferedCounts } from '@/lib/db/buffered-counts';

function openCounts(delayMs = 600_000) {
  const write = vi.fn(async (items) => items.slice(0, 0));
  const counts = createBufferedCounts<{ count: number; host?: string }>(delayMs, write);
  onTestFinished(counts.close);
  return { counts, write };
}

test('counts under one key add up, keep the latest fields, and are written unasked', async () => {
  const { counts, write } = openCounts(1);
  counts.add('a', { count: 1, host: 'first' });
  counts.add('a', { count: 2, host: 'last' });
  counts.add('b', { count: 4 });
  await vi.waitFor(() => expect(write).toHaveBeenCalled(), 60_000);
  await counts.flush();
  expect(write.mock.calls).toEqual([[[{ count: 3, host: 'last' }, { count: 4 }]]]);
});

test.each([
  ['keeps what surely was not written', () => Promise.reject(new StoreError('database', 'nothing-written', null)), 3],
  ['keeps what the writer left for later', async (items) => items, 3],
  ['drops what may have been written', () => Promise.reject(new StoreError('database', 'unknown', null)), 1],
])('a flush %s', async (_name, firstWrite, count) => {
  const { counts, write } = openCounts();
  write.mockImplementationOnce(firstWrite);
  counts.add('a', { count: 2 });
  await counts.flush();
  counts.add('a', { count: 1 });
  await counts.flush();
  expect(write).toHaveBeenLastCalledWith([{ count }]);
});

test('beyond 10,000 keys only the known ones count on', async () => {
  const { counts, write } = openCounts();
  for (let key = 0; key <= 10_000; key++) counts.add(String(key), { count: 1 });
  counts.add('0', { count: 1 });
  await counts.close();
  const [items] = write.mock.lastCall!;
  expect([items.length, items[0]]).toEqual([10_000, { count: 2 }]);
});
