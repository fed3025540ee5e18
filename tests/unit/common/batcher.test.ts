import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createBatcher, createSharedRuns } from '@/lib/common/batcher';

test('items that wait together share a batch, for each key and within the limit', async () => {
  const batches: unknown[] = [];
  const batcher = createBatcher<number, number>(
    async (key, items) => (batches.push([key, ...items]), items.map((item) => -item)),
    { sizeOf: (item) => item, maxSize: 5 },
  );
  const results = [2, 3, 9, 1].map((item) => batcher.submit('a', item));
  expect(await Promise.all([...results, batcher.submit('b', 4)])).toEqual([-2, -3, -9, -1, -4]);
  expect(batches).toEqual([
    ['a', 2, 3],
    ['a', 9],
    ['a', 1],
    ['b', 4],
  ]);
});

test('a batch that fails takes only its own items with it', async () => {
  const batcher = createBatcher<string, string>(
    async (_key, items) => (items.includes('bad') ? Promise.reject(new Error('It failed')) : items),
    { sizeOf: () => 1, maxSize: 2 },
  );
  const results = await Promise.allSettled(['bad', 'beside', 'after'].map((item) => batcher.submit('a', item)));
  expect(results.map(({ status }) => status)).toEqual(['rejected', 'rejected', 'fulfilled']);
});

test('callers that arrive during a run share the next one', async () => {
  let started = 0;
  let finishFirst = () => {};
  const runs = createSharedRuns(async () => {
    const number = ++started;
    if (number === 1) await new Promise<void>((resolve) => (finishFirst = resolve));
    return number;
  });
  const first = runs.run('a');
  while (!started) await nextTurn();
  const later = [runs.run('a'), runs.run('a')];
  finishFirst();
  await runs.idle();
  expect(await Promise.all([first, ...later])).toEqual([1, 2, 2]);
});
