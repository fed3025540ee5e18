/** A duration in one byte, on a logarithmic scale whose steps are about 4.4% apart. */

export const NOT_MEASURED = 0;
/** Load time only: the report left before the page had loaded. */
export const STILL_LOADING = 255;

const SHORTEST = 1;
const LONGEST = 254;
const STEPS_PER_DOUBLING = 16;

/** `milliseconds` is not negative. */
export function encodeTiming(milliseconds: number): number {
  const code = Math.round(STEPS_PER_DOUBLING * Math.log2(milliseconds + 1));
  return Math.min(LONGEST, Math.max(SHORTEST, code));
}

/** The milliseconds at the middle of a code's step, or null for the two codes that are not durations. */
export function decodeTiming(code: number): number | null {
  return code === NOT_MEASURED || code === STILL_LOADING ? null : 2 ** (code / STEPS_PER_DOUBLING) - 1;
}
