import { expect, test } from 'vitest';
import { compareMetric } from '@/components/sites/dashboard/changes';

const totals = (fields) => ({
  basis: 'distinct',
  visitors: 1_000,
  visitorsUndecided: 0,
  visitorDays: 2_000,
  ...fields,
});
const compare = (current, previous) =>
  compareMetric({ current: totals(current), previous: totals(previous) }, 'visitors');

test('distinct visitors are not compared with a sum of imported days', () => {
  expect(compare({}, { basis: 'visitorDays', visitors: 90 })).toEqual({
    value: 1_000,
    previous: 2_000,
    change: { kind: 'same' },
    ofVisitorDays: true,
  });
});

test('visitor-days are compared with visitor-days', () => {
  expect(compare({ basis: 'visitorDays' }, {})).toMatchObject({ value: 2_000, change: { kind: 'same' } });
});

test('a drop that undecided visitors could explain is grey', () => {
  expect(compare({ visitors: 800 }, {}).change.kind).toBe('down');
  expect(compare({ visitors: 800, visitorsUndecided: 200 }, {}).change.kind).toBe('noise');
});
