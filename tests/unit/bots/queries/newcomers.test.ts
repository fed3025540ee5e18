import { expect, test } from 'vitest';
import { newcomersAmong, sumNewcomers } from '@/lib/bots/queries/newcomers';
import { addElements, emptyRegisters, hitsIn, mergeRegisters } from '@/lib/bots/store/sketch/registers';

function sketchOf(prefix: string, count: number) {
  const registers = emptyRegisters();
  addElements(
    registers,
    Array.from({ length: count }, (_, index) => `${prefix}:${index}`),
  );
  return registers;
}

const knownSketches = new Map([0, 3_000, 100_000].map((count) => [count, sketchOf('known', count)]));

/** A channel that brings `fresh` new users on each of five days, and the same `old` known ones. */
function estimateOf(trial: number, knownCount: number, fresh: number, old: number) {
  const known = knownSketches.get(knownCount).slice();
  const days = [0, 1, 2, 3, 4].map((day) => {
    const group = sketchOf(`${trial}:${day}`, fresh);
    mergeRegisters(group, sketchOf('known', old));
    const newcomers = newcomersAmong(known)(hitsIn(group), fresh + old);
    mergeRegisters(known, group);
    return newcomers;
  });
  return sumNewcomers(days, 5 * fresh + old);
}

test.each([
  [0, 4, 0],
  [3_000, 20, 30],
  [100_000, 300, 500],
])('beside %i known users, %i new ones a day among %i others are within the margin', (known, fresh, old) => {
  const errors = Array.from({ length: 40 }, (_, trial) => {
    const { value, margin } = estimateOf(trial, known, fresh, old);
    return { error: value - 5 * fresh, margin };
  });
  expect(errors.filter(({ error, margin }) => Math.abs(error) <= margin).length).toBeGreaterThanOrEqual(36);
  const bias = errors.reduce((total, { error }) => total + error, 0) / errors.length;
  expect(Math.abs(bias)).toBeLessThan(0.02 * 5 * fresh);
});

test('finding no newcomer in a large bot still has a margin', () => {
  const { value, margin } = estimateOf(0, 100_000, 0, 2_000);
  expect(value).toBe(0);
  expect(margin).toBeGreaterThan(10);
});

test('a small channel in a large bot has too few to tell', () => {
  expect(estimateOf(0, 100_000, 10, 10)).toBeNull();
});
