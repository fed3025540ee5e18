/**
 * Figures from the overlap of sketches, each with its margin, or null where there are too few to tell.
 *
 * That is decided by the margin which a share of one half would have, and never by the result. Hiding results that are
 * small beside their margins would show just those that came out too high, and hide the ad that brought nobody back.
 */
import type { Estimate } from '@/lib/bots/model/shapes';
import { estimate, type Registers } from '@/lib/bots/store/sketch/registers';
import { sum } from '@/lib/common/lists';
import { compare, type Comparison } from './comparison';
import { marginOf } from './margins';

/** As a share of the group. */
const WIDEST_MARGIN = 0.15;
/** In users squared. Errors come in whole users, so a variance this small is about the chance of there being any. */
const NEARLY_EXACT_VARIANCE = 0.04;

interface Share {
  value: number;
  variance: number;
  size: number;
  sizeVariance: number;
}

/** `widest` is the variance that a share of one half of the group would have. */
export function areTooFew(size: number, widest: number): boolean {
  return marginOf(widest) > WIDEST_MARGIN && widest * size ** 2 > NEARLY_EXACT_VARIANCE;
}

/** Of several groups together, each by its size. */
function pool(comparisons: readonly Comparison[]): Share | null {
  const size = sum(comparisons, (each) => each.size);
  const seen = comparisons.filter(({ sampled }) => sampled > 0);
  const seenSize = sum(seen, (each) => each.size);
  if (!seenSize) return null;
  const unseenVariance = ((size - seenSize) / size / 2) ** 2;
  const varianceAt = (share: number): number =>
    unseenVariance + sum(seen, (each) => (each.size / seenSize) ** 2 * each.varianceAt(share));
  if (areTooFew(size, varianceAt(0.5))) return null;

  const value = Math.max(0, Math.min(1, sum(seen, (each) => each.size * each.share) / seenSize));
  // Agresti and Coull's two more of each kind, without which a sample with none of one kind would claim no error.
  const sampled = sum(seen, (each) => each.sampled);
  const variance = varianceAt((value * sampled + 2) / (sampled + 4));
  return { value, variance, size, sizeVariance: sum(comparisons, (each) => each.sizeVariance) };
}

export function marginInUsers(variance: number): number {
  return variance <= NEARLY_EXACT_VARIANCE ? 0 : Math.ceil(marginOf(variance));
}

function countOf(comparisons: readonly Comparison[], part: (share: number) => number): Estimate | null {
  if (comparisons.every(({ size }) => size === 0)) return { value: 0, margin: 0 };
  const share = pool(comparisons);
  if (!share) return null;
  const { size, sizeVariance, variance } = share;
  const value = part(share.value);
  return { value: Math.round(value * size), margin: marginInUsers(variance * size ** 2 + sizeVariance * value ** 2) };
}

/** The share of the groups' users who are in the other sketches, from 0 to 1. Null also where the groups are empty. */
export function shareOf(comparisons: readonly Comparison[]): Estimate | null {
  const share = pool(comparisons);
  if (!share) return null;
  const { value, variance, size } = share;
  const margin = marginInUsers(variance * size ** 2);
  if (margin) return { value, margin: Math.min(1, margin / size) };
  const users = Math.round(size);
  return { value: Math.round(value * users) / users, margin };
}

/** How many of the groups' users are not in the other sketches, summed over the groups. */
function usersOutside(comparisons: readonly Comparison[]): Estimate | null {
  return countOf(comparisons, (share) => 1 - share);
}

export function usersOnlyIn(first: Registers, second: Registers): Estimate | null {
  return usersOutside([compare(first, second)]);
}

/** The smaller set is the group, as the error grows with the group's size. */
export function usersInBoth(first: Registers, second: Registers): Estimate | null {
  const comparison = estimate(first) <= estimate(second) ? compare(first, second) : compare(second, first);
  return countOf([comparison], (share) => share);
}
