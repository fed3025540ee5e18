/** How far a figure made from sketches may be off. A margin is two standard errors. */
import { REGISTER_COUNT } from '@/lib/bots/store/sketch/registers';

export const STANDARD_ERROR = 1.04 / Math.sqrt(REGISTER_COUNT);

/** Below this, two users share a register in about one sketch of 500 or fewer. */
const NEARLY_EXACT_BELOW = 10;

export function countMargin(count: number, standardErrors = 2): number {
  return count < NEARLY_EXACT_BELOW ? 0 : Math.ceil(standardErrors * STANDARD_ERROR * count);
}

/**
 * For the growth of a union from `known - added` to `known`. Both estimates share most of their error, and what is left
 * has the variance of `known` less that of the smaller union. One register's worth is added, as a large sketch can
 * take that many users without changing.
 */
export function growthVariance(known: number, added: number): number {
  const before = Math.max(0, known - added - Math.floor(known / REGISTER_COUNT));
  return STANDARD_ERROR ** 2 * (known ** 2 - before ** 2);
}

/** For `a + b - union`. Any two of the three estimates share the error of the users they have in common. */
export function overlapVariance(a: number, b: number, union: number): number {
  const overlap = Math.max(0, a + b - union);
  return STANDARD_ERROR ** 2 * Math.max(overlap ** 2, union ** 2 - a ** 2 - b ** 2 + 2 * overlap ** 2);
}

export function marginOf(variance: number): number {
  return 2 * Math.sqrt(variance);
}
