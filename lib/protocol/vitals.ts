/**
 * Core Web Vitals as one byte each, and the message that carries them. The bins grow by a fixed ratio of under 5%, chosen
 * so that both of Google's thresholds are upper edges: a value and its bin always have the same rating.
 */

export const VITALS = ['lcp', 'inp', 'cls'] as const;
export type Vital = (typeof VITALS)[number];

/** A value is good up to and including `good`, and poor above `poor`. `bins` lie between the two. Never change them. */
export const VITAL_SCALES: Record<Vital, { good: number; poor: number; bins: number }> = {
  lcp: { good: 2_500, poor: 4_000, bins: 10 },
  inp: { good: 200, poor: 500, bins: 20 },
  cls: { good: 0.1, poor: 0.25, bins: 20 },
};

export const VITAL_NOT_MEASURED = 0;
/** Holds 0 and all that is next to nothing. */
const LOWEST_CODE = 1;
const LAST_GOOD_CODE = 128;
const HIGHEST_CODE = 255;

export function encodeVital(vital: Vital, value: number): number {
  const { good, poor, bins } = VITAL_SCALES[vital];
  const code = LAST_GOOD_CODE + Math.ceil(bins * (Math.log(value / good) / Math.log(poor / good)));
  return Math.min(HIGHEST_CODE, Math.max(LOWEST_CODE, code));
}

/** The middle of a bin, in milliseconds for LCP and INP. */
export function decodeVital(vital: Vital, code: number): number {
  if (code === LOWEST_CODE) return 0;
  const { good, poor, bins } = VITAL_SCALES[vital];
  return Number((good * (poor / good) ** ((code - LAST_GOOD_CODE - 0.5) / bins)).toPrecision(3));
}

export type VitalCodes = Record<Vital, number>;

export const VITALS_FORMAT = 1;
export const VITALS_BYTES = 8;

export function encodeVitals(pageHash: number, { lcp, inp, cls }: VitalCodes): Uint8Array<ArrayBuffer> {
  const bytes = Uint8Array.of(VITALS_FORMAT, 0, 0, 0, 0, lcp, inp, cls);
  new DataView(bytes.buffer).setUint32(1, pageHash, true);
  return bytes;
}

/** The bytes must be of this format, and at least VITALS_BYTES. */
export function decodeVitals(bytes: Uint8Array): { pageHash: number; codes: VitalCodes } {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  return {
    pageHash: view.getUint32(1, true),
    codes: { lcp: view.getUint8(5), inp: view.getUint8(6), cls: view.getUint8(7) },
  };
}
