import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decodeReading, encodeReading, type ReadingMessage } from '@/lib/protocol/reading';

const anyMessage: fc.Arbitrary<ReadingMessage> = fc.record({
  pageHash: fc.integer({ min: 0, max: 2 ** 32 - 1 }),
  isFirst: fc.boolean(),
  isNowRead: fc.boolean(),
  seconds: fc.integer({ min: 0, max: 1_800 }),
  depth: fc.integer({ min: 0, max: 100 }),
});

describe('a reading message', () => {
  it('has its fields in the published places', () => {
    const message = { pageHash: 0xc9a70b60, isFirst: false, isNowRead: true, seconds: 300, depth: 80 };
    expect([...encodeReading(message)]).toEqual([2, 0x60, 0x0b, 0xa7, 0xc9, 44, 1, 80]);
    expect(encodeReading({ ...message, isFirst: true, isNowRead: false })[0]).toBe(1);
  });

  it('reads back the same, with any unknown flags and further bytes, from anywhere in a buffer', () => {
    const further = fc.uint8Array({ maxLength: 24 });
    fc.assert(
      fc.property(anyMessage, fc.nat(63), further, (message, unknownFlags, rest) => {
        const [flags, ...fields] = encodeReading(message);
        const bytes = Uint8Array.of(255, flags! | (unknownFlags << 2), ...fields, ...rest).subarray(1);
        expect(decodeReading(bytes)).toEqual({ ok: true, reading: message });
      }),
    );
  });

  it('is refused or within range, whatever its bytes', () => {
    const bytes = fc.array(fc.oneof(fc.nat(255), fc.nat(7)), { maxLength: 40, size: 'max' });
    fc.assert(
      fc.property(bytes, (values) => {
        const decoded = decodeReading(Uint8Array.from(values));
        const fits = values.length >= 8 && values.length <= 32;
        expect(decoded.ok).toBe(fits && values[5]! + 256 * values[6]! <= 1_800 && values[7]! <= 100);
      }),
    );
  });

  it.each([
    [[1, 0, 0, 0, 0, 0, 0], 'is 8 to 32 bytes, not 7'],
    [[1, 0, 0, 0, 0, 9, 7, 0], 'at most 1800 seconds, not 1801'],
    [[1, 0, 0, 0, 0, 0, 0, 101], 'at most 100, not 101'],
  ])('%j says why it is refused', (bytes, reason) => {
    expect(decodeReading(Uint8Array.from(bytes))).toEqual({ ok: false, message: expect.stringContaining(reason) });
  });
});
