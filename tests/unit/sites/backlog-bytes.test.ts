import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HASH_END, WHOLE_SITE } from '@/lib/sites/model/counters';
import { addEncodedSums, encodeRows, encodeSums, splitRows } from '@/lib/sites/store/backlog-bytes';

const RUNS = { seed: 22, numRuns: 200 };

const mapOf = (key, value) =>
  fc.uniqueArray(fc.tuple(key, value), { minLength: 1, maxLength: 5, selector: ([k]) => k }).map((all) => new Map(all));
const count = fc.oneof(fc.nat(300_000), fc.constantFrom(0, 65_535, 65_536, 131_070));
const hash = fc.oneof(
  fc.integer({ min: WHOLE_SITE, max: 0 }),
  fc.maxSafeNat().map((some) => some % HASH_END),
);
const histograms = mapOf(hash, mapOf(fc.nat(0xffff), count));
const slot = fc.record({ day: fc.nat(40_000), hour: fc.option(fc.nat(24)), minute: fc.option(fc.nat()), histograms });
const rows = fc.array(fc.record({ siteKey: fc.nat(), batch: fc.nat(), slot }), { maxLength: 5 });

function decoded(sums) {
  const found = new Map();
  addEncodedSums(found, sums);
  return found;
}

test('sums of any size read back as they were written', () => {
  fc.assert(
    fc.property(histograms, (written) => void expect(decoded(encodeSums(written))).toEqual(written)),
    RUNS,
  );
});

test('so do the rows of the inbox', () => {
  fc.assert(
    fc.property(rows, (written) => {
      const read = splitRows(encodeRows(written)).map(({ siteKey, batch, sums, ...time }) => {
        return { siteKey, batch, slot: { ...time, histograms: decoded(sums) } };
      });
      expect(read).toEqual(written);
    }),
    RUNS,
  );
});

test('damaged bytes give no hash that a page cannot have', () => {
  fc.assert(
    fc.property(fc.uint8Array({ minLength: 24, maxLength: 200 }), (bytes) => {
      const hashes = splitRows(Buffer.from(bytes)).flatMap(({ sums }) => [...decoded(sums).keys()]);
      expect(hashes.filter((found) => found < WHOLE_SITE || found >= HASH_END)).toEqual([]);
    }),
    RUNS,
  );
});
