/** Estimates and rates, each with its margin, from the saved figures of days. */
import type { DayFigures } from '@/lib/bots/model/day-figures';
import type { Estimate, Rate } from '@/lib/bots/model/shapes';
import { sum } from '@/lib/common/lists';
import { countMargin, growthVariance, marginOf, overlapVariance, STANDARD_ERROR } from './margins';

/** A day without a row had no users, nor had the 29 before it. */
export const QUIET_DAY: DayFigures = {
  users: 0,
  users7: 0,
  users30: 0,
  knownUsers: 0,
  newUsers: 0,
  withDayBefore: 0,
  withWeekBefore: 0,
};

export function estimateOf(count: number | null): Estimate | null {
  return count === null ? null : { value: count, margin: countMargin(count) };
}

/** Each day's growth has an error of its own, so over several days the variances add. */
export function newUsersOf(days: readonly DayFigures[]): Estimate | null {
  if (days.some(({ newUsers }) => newUsers === null)) return null;
  const active = days.filter(({ users }) => users > 0);
  const variance = sum(active, ({ knownUsers, newUsers }) => growthVariance(knownUsers ?? 0, newUsers ?? 0));
  // A large sketch moves in steps, which can overshoot a small day.
  const value = sum(active, ({ users, newUsers }) => Math.min(users, newUsers ?? 0));
  const isNearlyExact = active.every(({ knownUsers }) => !countMargin(knownUsers ?? 0));
  return { value, margin: isNearlyExact ? 0 : Math.ceil(marginOf(variance)) };
}

export function stickinessOf(days: readonly DayFigures[]): Rate | null {
  const known = days.filter(({ users30 }) => users30);
  if (!known.length) return null;
  const value = Math.min(1, sum(known, ({ users }) => users) / sum(known, ({ users30 }) => users30 ?? 0));
  return { value, margin: value * marginOf(2 * STANDARD_ERROR ** 2) };
}

/** The users of one day, of a later one, and of both together. */
export interface DayPair {
  first: number;
  later: number;
  union: number;
}

/** The same users recur from pair to pair and bring the same error, so margins add in full and do not average out. */
export function returnRateOf(pairs: readonly DayPair[]): Rate | null {
  const users = sum(pairs, ({ first }) => first);
  if (!users) return null;
  const returned = sum(pairs, ({ first, later, union }) => Math.max(0, Math.min(first, later, first + later - union)));
  const error = sum(pairs, ({ first, later, union }) => marginOf(overlapVariance(first, later, union)));
  return { value: error > returned / 2 ? null : returned / users, margin: error / users };
}
