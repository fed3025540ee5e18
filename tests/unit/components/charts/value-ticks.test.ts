import { expect, test } from 'vitest';
import { valueTicks } from '@/components/charts/value-ticks';

test.each([
  ['a line', [{ values: [3, 1_290, null] }], [0, 500, 1_000, 1_500]],
  ['nothing', [{ values: [0, null] }], [0, 1]],
  ['small counts', [{ values: [2] }], [0, 1, 2]],
  [
    'stacked bars',
    [
      { shape: 'bar', values: [15, 1] },
      { shape: 'bar', values: [15, 20] },
    ],
    [0, 5, 10, 15, 20, 25, 30],
  ],
  ['a higher earlier period', [{ values: [1], previous: { values: [70] } }], [0, 20, 40, 60, 80]],
])('the value axis of %s', (_, series, ticks) => {
  expect(valueTicks(series, 6, 1)).toEqual(ticks);
});
