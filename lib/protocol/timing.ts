/** A duration in one byte, on a logarithmic scale whose steps are about 4.4% apart. */

export const NOT_MEASURED = 0;
/** Load time only: the report left before the page had loaded. */
export const STILL_LOADING = 255;

/** `milliseconds` is not negative. */
export function encodeTiming(milliseconds: number): number {
  // Rounds as `Math.round` does, in fewer of the tracker's bytes.
  return Math.min(254, (16 * Math.log2(milliseconds + 1) + 0.5) | 0 || 1);
}

/** The milliseconds at the middle of a code's step, or null for the two codes that are not durations. */
export function decodeTiming(code: number): number | null {
  return code === NOT_MEASURED || code === STILL_LOADING ? null : 2 ** (code / 16) - 1;
}
