/** Whether a day's count is far from what the days before it lead one to expect. */

/** How many earlier days are looked at, and the fewest that make a norm. */
export const NORM_DAYS = 28;
const MIN_NORM_DAYS = 7;

/** A count is far off only where it passes all three, so that neither small nor very steady counts cry wolf. */
const MIN_SPREADS = 4;
const MIN_FACTOR = 1.5;
const MIN_DIFFERENCE = 10;

/** Makes the median absolute deviation of normally distributed values equal their standard deviation. */
const MAD_TO_SIGMA = 1.4826;

export interface Departure {
  direction: 'up' | 'down';
  value: number;
  /** The median of the earlier days. */
  norm: number;
}

/** 0 for no values. */
export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? 0) + (sorted[sorted.length >> 1] ?? 0)) / 2;
}

function departure(value: number, sample: readonly number[]): Departure | null {
  const norm = median(sample);
  // Counts vary by about their square root even where nothing changes.
  const spread = Math.max(MAD_TO_SIGMA * median(sample.map((each) => Math.abs(each - norm))), Math.sqrt(norm));
  const isFar = Math.abs(value - norm) >= Math.max(MIN_SPREADS * spread, MIN_DIFFERENCE);
  if (!isFar || !differsByFactor(value, norm)) return null;
  return { direction: value > norm ? 'up' : 'down', value, norm };
}

export function differsByFactor(a: number, b: number): boolean {
  return Math.max(a, b) >= MIN_FACTOR * Math.min(a, b);
}

/**
 * Null where `value` is ordinary or there is too little to judge by. Medians keep one odd day from hiding the next.
 * A day like the same weekday of earlier weeks is ordinary, and so is one like each of the last three days: a lasting
 * change is reported as it begins, not for weeks.
 *
 * @param before The days up to the one before, oldest first, with null for a day that is not known. Leave out days
 *   before counting began, and do not pass an unfinished day as `value` to learn of a drop.
 */
export function farFromNorm(value: number, before: readonly (number | null)[]): Departure | null {
  const recent = before.slice(-NORM_DAYS);
  const known = recent.filter((each) => each !== null);
  if (known.length < MIN_NORM_DAYS) return null;
  const found = departure(value, known);
  if (!found) return null;

  const sameWeekday = recent.filter(
    (each, index): each is number => each !== null && (recent.length - index) % 7 === 0,
  );
  if (sameWeekday.length >= 2 && !differsByFactor(value, median(sameWeekday))) return null;
  const isNewLevel = known.slice(-3).every((each) => departure(each, known)?.direction === found.direction);
  return isNewLevel && !differsByFactor(value, median(known.slice(-3))) ? null : found;
}
