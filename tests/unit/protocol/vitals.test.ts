import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CLSThresholds, INPThresholds, LCPThresholds } from 'web-vitals';
import { decodeVital, decodeVitals, encodeVital, encodeVitals, VITAL_SCALES, VITALS } from '@/lib/protocol/vitals';
import { ratingOf } from '@/lib/sites/model/vitals';

const GOOGLES = { lcp: LCPThresholds, inp: INPThresholds, cls: CLSThresholds };
const PRECISE = { lcp: { min: 10, max: 600_000 }, inp: { min: 1, max: 60_000 }, cls: { min: 0.001, max: 30 } };

describe.each(VITALS)('the bins of %s', (vital) => {
  const { good, poor } = VITAL_SCALES[vital];
  const binned = (value: number) => decodeVital(vital, encodeVital(vital, value));

  test('end on Google’s thresholds', () => {
    expect([good, poor]).toEqual(GOOGLES[vital]);
    const values = [good * 0.9999, good, good * 1.0001, poor, poor * 1.0001];
    expect(values.map((value) => ratingOf(vital, binned(value)))).toEqual([
      'good',
      'good',
      'needsImprovement',
      'needsImprovement',
      'poor',
    ]);
  });

  test('give a value back within 3%', () => {
    const { min, max } = PRECISE[vital];
    fc.assert(
      fc.property(fc.integer({ min: 0, max: 100_000 }), (step) => {
        const value = min * (max / min) ** (step / 100_000);
        expect(Math.abs(binned(value) / value - 1)).toBeLessThan(0.03);
      }),
      { numRuns: 2_000 },
    );
  });

  test('hold nothing and the endless, apart from "not measured"', () => {
    expect([encodeVital(vital, 0), binned(0), encodeVital(vital, 1e12)]).toEqual([1, 0, 255]);
  });
});

test('the message has the bytes that the protocol gives', () => {
  const codes = { lcp: encodeVital('lcp', 2_500), inp: 0, cls: encodeVital('cls', 0.25) };
  const bytes = encodeVitals(0xc9a70b60, codes);
  expect([...bytes]).toEqual([1, 0x60, 0x0b, 0xa7, 0xc9, 128, 0, 148]);
  expect(decodeVitals(Uint8Array.of(9, ...bytes).subarray(1))).toEqual({ pageHash: 0xc9a70b60, codes });
});
