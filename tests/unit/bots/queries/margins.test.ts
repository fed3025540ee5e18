import { describe, expect, test } from 'vitest';
import { newUsersOf, QUIET_DAY, returnRateOf } from '@/lib/bots/queries/figures';
import { countMargin } from '@/lib/bots/queries/margins';
import { emptyRegisters, estimate, mergeRegisters, type Registers } from '@/lib/bots/store/sketch/registers';
import { sketchOf } from '@/tests/support/sketches';

const TRIALS = 40;
/** A margin that is right 19 times in 20 misses more than 6 of 40 once in 300 runs. */
const MOST_MISSES = 6;

function count(...sketches: Registers[]) {
  const union = emptyRegisters();
  for (const registers of sketches) mergeRegisters(union, registers);
  return estimate(union);
}

describe.each([
  { onlyFirst: 150, both: 100, onlyLater: 60 },
  { onlyFirst: 4_000, both: 2_000, onlyLater: 3_000 },
  { onlyFirst: 14_000, both: 6_000, onlyLater: 300 },
])('with $onlyFirst users on one day only, $both on both and $onlyLater on the other only', (sizes) => {
  const { onlyFirst, both, onlyLater } = sizes;
  const trials = Array.from({ length: TRIALS }, (_, trial) => {
    const [a, shared, b] = Object.entries(sizes).map(([part, size]) => sketchOf(`${trial}${part}`, 0, size));
    return { first: count(a, shared), later: count(shared, b), union: count(a, shared, b) };
  });
  const misses = (truth: number, read: (trial: (typeof trials)[0]) => { value: number | null; margin: number }) =>
    trials.map(read).filter(({ value, margin }) => Math.abs(value! - truth) > margin).length;

  test('the margin of a count holds', () => {
    expect(misses(onlyFirst + both, ({ first }) => ({ value: first, margin: countMargin(first) }))).toBeLessThanOrEqual(
      MOST_MISSES,
    );
  });

  test('the margin of new users holds', () => {
    const read = ({ first, later, union }) =>
      newUsersOf([{ ...QUIET_DAY, users: later, knownUsers: union, newUsers: union - first }])!;
    expect(misses(onlyLater, read)).toBeLessThanOrEqual(MOST_MISSES);
  });

  test('the margin of the return rate holds', () => {
    expect(misses(both / (onlyFirst + both), (trial) => returnRateOf([trial])!)).toBeLessThanOrEqual(MOST_MISSES);
  });
});

test('a return rate that its margin swamps is hidden', () => {
  expect(returnRateOf([{ first: 100, later: 50_000, union: 50_080 }])).toMatchObject({ value: null });
  expect(returnRateOf([{ first: 1_000, later: 1_000, union: 1_700 }])).toMatchObject({ value: 0.3 });
});
