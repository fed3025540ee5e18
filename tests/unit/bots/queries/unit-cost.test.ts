import { expect, test } from 'vitest';
import { unitCost } from '@/lib/bots/queries/unit-cost';

const cost = [{ currency: 'USD', amount: 120 }];

test.each([
  [{ value: 40, margin: 10 }, { amounts: [{ currency: 'USD', amount: 3, margin: 1 }] }],
  [{ value: 4, margin: 2 }, { amounts: [{ currency: 'USD', amount: 30, margin: 30 }] }],
  [
    { value: 3, margin: 3 },
    { amounts: null, missing: 'too_few', atLeast: [{ currency: 'USD', amount: 20 }] },
  ],
  [
    { value: 0, margin: 2 },
    { amounts: null, missing: 'too_few', atLeast: [{ currency: 'USD', amount: 60 }] },
  ],
  [
    { value: 0, margin: 0 },
    { amounts: null, missing: 'nobody' },
  ],
  ['too_few', { amounts: null, missing: 'too_few' }],
])('120 over %j', (people, expected) => {
  expect(unitCost(cost, people)).toEqual(expected);
});
