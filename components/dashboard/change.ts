/** Whether a number moved between two periods by more than chance would move it. */

export interface Measure {
  value: number;
  /** How far the value would scatter if the same period could be run again. */
  variance: number;
}

export type Change =
  | { kind: 'same' }
  | { kind: 'new' }
  /** `ratio` is relative to the earlier value: 0.25 for a quarter more. */
  | { kind: 'noise' | 'up' | 'down'; ratio: number };

/** Chance alone goes beyond two standard errors about one time in twenty. */
const STANDARD_ERRORS = 2;

/** Independent arrivals, whose variance is their number, read by a sketch with this relative standard error. */
export function counted(value: number, relativeError = 0): Measure {
  return { value, variance: value + (relativeError * value) ** 2 };
}

/** Events that come in bursts, as one visitor's views do. Burst sizes are taken to be geometric. */
export function countedInBursts(value: number, bursts: number): Measure {
  const meanBurst = bursts > 0 ? Math.max(1, value / bursts) : 1;
  return { value, variance: value * (2 * meanBurst - 1) };
}

/** A fraction of `size` cases. Two cases are added each way, so that 0 of 3 does not pass for certain. */
export function shareOf(value: number, size: number): Measure {
  const tempered = (value * size + 2) / (size + 4);
  return { value, variance: (tempered * (1 - tempered)) / Math.max(1, size - 1) };
}

/** The mean of `size` whole numbers from 1 up, taken to be geometric. */
export function meanOf(value: number, size: number): Measure {
  return { value, variance: (value * Math.max(value - 1, 1 / Math.max(1, size))) / Math.max(1, size) };
}

export function changeBetween(current: Measure, previous: Measure): Change {
  const difference = current.value - previous.value;
  if (difference === 0) return { kind: 'same' };
  if (previous.value === 0) return { kind: 'new' };
  const ratio = difference / previous.value;
  if (Math.abs(difference) <= STANDARD_ERRORS * Math.sqrt(current.variance + previous.variance)) {
    return { kind: 'noise', ratio };
  }
  return { kind: difference > 0 ? 'up' : 'down', ratio };
}
