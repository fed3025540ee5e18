import { expect, it } from 'vitest';
import { costMultiple } from '@/components/bots/channels/cost-multiple';

it.each([
  [2_300, false, { wording: 'timesCost', times: 2.3 }],
  [999, false, { wording: 'timesCost', times: 0.99 }],
  [2_675, true, { wording: 'overTimesCost', times: 2.67 }],
  [1, false, { wording: 'underTimesCost', times: 0.01 }],
  [1, true, undefined],
])('writes revenue of %d for a cost of 1,000, with other currencies: %s', (revenue, isLowerBound, written) => {
  expect(costMultiple({ times: revenue / 1_000, isLowerBound })).toEqual(written);
});
