import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compare } from '@/lib/bots/queries/comparison';
import { shareOf, usersInBoth, usersOnlyIn } from '@/lib/bots/queries/overlap';
import { emptyRegisters, mergeRegisters } from '@/lib/bots/store/sketch/registers';
import { sketchOf } from '@/tests/support/sketches';

function unionOf(...sketches) {
  const union = emptyRegisters();
  for (const registers of sketches) mergeRegisters(union, registers);
  return union;
}

const crowd = sketchOf('crowd', 0, 100_000);

describe('overlaps of sketches', () => {
  test('a tiny bot gets its plain answer', () => {
    const [users, payers] = [sketchOf('u', 0, 3), sketchOf('u', 0, 2)];
    expect(usersInBoth(users, payers)).toEqual({ value: 2, margin: 0 });
    expect(usersOnlyIn(users, payers)).toEqual({ value: 1, margin: 0 });
    expect(shareOf([compare(users, payers)])).toEqual({ value: 2 / 3, margin: 0 });
    expect(shareOf([compare(users, payers, sketchOf('u', 0, 1))])).toEqual({ value: 0.5, margin: 0 });
  });

  test('an empty group has no users and no share', () => {
    expect(usersInBoth(crowd, emptyRegisters())).toEqual({ value: 0, margin: 0 });
    expect(usersOnlyIn(emptyRegisters(), crowd)).toEqual({ value: 0, margin: 0 });
    expect(shareOf([compare(emptyRegisters(), crowd)])).toBeNull();
    expect(shareOf([compare(crowd, crowd, crowd)])).toBeNull();
    expect(shareOf([])).toBeNull();
  });

  test('an ad that brought nobody back is shown as that', () => {
    const share = shareOf([compare(sketchOf('ad', 0, 1_000), sketchOf('regular', 0, 3_000))]);
    expect(share.value).toBeLessThanOrEqual(share.margin);
    expect(share.margin).toBeLessThan(0.025);
  });

  test.each([0, 50, 100])('100 users beside 100,000 are too few to tell, also where %i came back', (back) => {
    const [group, week] = [sketchOf('ad', 0, 100), unionOf(crowd, sketchOf('ad', 0, back))];
    expect([shareOf([compare(group, week)]), usersInBoth(week, group), usersOnlyIn(group, week)]).toEqual([
      null,
      null,
      null,
    ]);
  });

  test('groups that are each too few can be told together', () => {
    const weeks = Array.from({ length: 12 }, (_, week) =>
      compare(sketchOf(`w${week}:`, 0, 200), unionOf(crowd, sketchOf(`w${week}:`, 0, 60))),
    );
    expect(weeks.map((week) => shareOf([week]))).toEqual(Array(12).fill(null));
    const together = shareOf(weeks);
    expect(Math.abs(together.value - 0.3)).toBeLessThan(together.margin);
  });

  test('of the figures shown, nine in ten are within their margins, and no share leaves 0 to 1', () => {
    const others = [0, 300, 3_000].map((count) => sketchOf('other', 0, count)).concat([crowd]);
    const cases = fc.record({
      size: fc.oneof(fc.integer({ min: 1, max: 30 }), fc.integer({ min: 30, max: 1_500 })),
      percent: fc.constantFrom(0, 2, 10, 30, 60, 100),
      strangers: fc.constantFrom(...others),
    });
    const hits = { share: [], both: [], only: [], newcomers: [] };
    for (const [trial, { size, percent, strangers }] of fc.sample(cases, 250).entries()) {
      const back = Math.round((size * percent) / 100);
      const group = sketchOf(`${trial}:`, 0, size);
      const week = unionOf(strangers, sketchOf(`${trial}:`, 0, back));
      const figures = {
        share: [shareOf([compare(group, week)]), back / size],
        both: [usersInBoth(group, week), back],
        only: [usersOnlyIn(group, week), size - back],
        newcomers: [shareOf([compare(unionOf(group, strangers), week, strangers)]), back / size],
      };
      for (const [name, [found, truth]] of Object.entries(figures)) {
        if (found) hits[name].push(Math.abs(found.value - truth) <= found.margin + 1e-9);
      }
      for (const [found] of [figures.share, figures.newcomers]) {
        expect(found === null || (found.value >= 0 && found.value <= 1)).toBe(true);
      }
    }
    for (const shown of Object.values(hits)) {
      expect(shown.length).toBeGreaterThan(150);
      expect(shown.filter(Boolean).length / shown.length).toBeGreaterThan(0.9);
    }
  });
});
