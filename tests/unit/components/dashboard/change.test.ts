import { describe, expect, test } from 'vitest';
import { changeBetween, counted, countedInBursts, meanOf, shareOf } from '@/components/dashboard/change';
import { seededRandom } from '@/lib/demo/random';

test.each([
  [0, 0, { kind: 'same' }],
  [7, 7, { kind: 'same' }],
  [3, 0, { kind: 'new' }],
  [2, 1, { kind: 'noise', ratio: 1 }],
  [110, 100, { kind: 'noise', ratio: 0.1 }],
  [11_000, 10_000, { kind: 'up', ratio: 0.1 }],
  [0, 50, { kind: 'down', ratio: -1 }],
])('%i after %i', (now, before, change) => {
  expect(changeBetween(counted(now), counted(before))).toEqual(change);
});

test('a sketch’s own error widens the noise', () => {
  expect(changeBetween(counted(1_010_000), counted(1_000_000)).kind).toBe('up');
  expect(changeBetween(counted(1_010_000, 0.0081), counted(1_000_000, 0.0081)).kind).toBe('noise');
});

test('a share of a few visitors is never certain', () => {
  expect(changeBetween(shareOf(0, 2), shareOf(1, 2)).kind).toBe('noise');
  expect(changeBetween(shareOf(0.4, 2_000), shareOf(0.5, 2_000)).kind).toBe('down');
});

describe('two periods of the same site', () => {
  const random = seededRandom(1);

  /** About 200 visitors, each of whom goes on to another page four times in ten. */
  function period() {
    const pages = [];
    for (let time = -Math.log(random()); time < 200; time -= Math.log(random())) {
      pages.push(1 + Math.floor(Math.log(random()) / Math.log(0.4)));
    }
    const views = pages.reduce((sum, count) => sum + count, 0);
    return {
      visitors: counted(pages.length),
      views: countedInBursts(views, pages.length),
      pagesPerVisitor: meanOf(views / pages.length, pages.length),
      onePage: shareOf(pages.filter((count) => count === 1).length / pages.length, pages.length),
    };
  }
  const pairs = Array.from({ length: 2_000 }, () => [period(), period()]);

  test.each(['visitors', 'views', 'pagesPerVisitor', 'onePage'])('differ in %s about one time in twenty', (name) => {
    const coloured = pairs.filter(([a, b]) => ['up', 'down'].includes(changeBetween(a[name], b[name]).kind));
    expect(coloured.length / pairs.length).toBeGreaterThan(0.025);
    expect(coloured.length / pairs.length).toBeLessThan(0.07);
  });
});
