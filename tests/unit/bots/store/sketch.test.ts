import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decodeSketch, encodeSketch, SketchError } from '@/lib/bots/store/sketch/codec';
import { addElement, emptyRegisters, estimate, MAX_RANK, REGISTER_COUNT } from '@/lib/bots/store/sketch/registers';
import { sketchOf } from '@/tests/support/sketches';

const equal = (a: Uint8Array, b: Uint8Array) => Buffer.compare(a, b) === 0;

/** From a few scattered registers to long runs, so that both encodings and every run length come up. */
const anyRegisters = fc
  .array(fc.tuple(fc.nat(REGISTER_COUNT - 1), fc.nat(3_000), fc.oneof(fc.nat(3), fc.nat(MAX_RANK))), { maxLength: 12 })
  .map((runs) => runs.reduce((all, [start, length, rank]) => all.fill(rank, start, start + length), emptyRegisters()));

describe('the estimate', () => {
  test.each([
    [0, 0],
    [1, 1],
    [100, 99],
    [1_000, 994],
    [10_000, 9_977],
    [100_000, 100_420],
  ])('of %i elements is Redis’s %i', (size, expected) => {
    expect(estimate(sketchOf('u', 0, size))).toBe(expected);
  });

  test('does not change when an element is added again', () => {
    const registers = sketchOf('u', 0, 50);
    expect(addElement(registers, 'u7')).toBe(false);
  });
});

describe('the codec', () => {
  test('gives back any registers', () => {
    fc.assert(fc.property(anyRegisters, (registers) => equal(decodeSketch(encodeSketch(registers)), registers)));
  });

  test('reads several sketches as their union', () => {
    const parts = [sketchOf('u', 0, 300), sketchOf('u', 200, 9_000)].map(encodeSketch);
    expect(parts.map(({ length }) => length < 1_000 || length)).toEqual([true, 12_304]);
    expect(equal(decodeSketch(...parts), sketchOf('u', 0, 9_000))).toBe(true);
  });

  test('gives registers or a SketchError for any bytes', () => {
    const damaged = fc
      .tuple(
        anyRegisters,
        fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 4 }),
        fc.nat(2),
        fc.uint8Array({ maxLength: 2 }),
      )
      .map(([registers, changes, cut, tail]) => {
        const bytes = encodeSketch(registers);
        for (const [place, value] of changes) bytes[place % bytes.length] = value;
        return Buffer.concat([bytes.subarray(0, bytes.length - cut), tail]);
      });
    const header = encodeSketch(emptyRegisters()).subarray(0, 16);
    const headed = fc.uint8Array({ maxLength: 200 }).map((runs) => Buffer.concat([header, runs]));
    const isHandled = (bytes: Uint8Array) => {
      try {
        const registers = decodeSketch(bytes);
        return registers.length === REGISTER_COUNT && registers.every((rank) => rank <= MAX_RANK);
      } catch (error) {
        return error instanceof SketchError;
      }
    };
    fc.assert(fc.property(fc.oneof(fc.uint8Array(), headed, damaged), isHandled), { numRuns: 1_000 });
  });

  test.each([
    ['no header', 'HYL'],
    ['an unknown encoding', 'HYLL\x02'.padEnd(16, '\0') + '\x7f\xff'],
    ['too few registers', 'HYLL\x01'.padEnd(16, '\0') + '\x7f\xfe'],
    ['too many registers', 'HYLL\x01'.padEnd(16, '\0') + '\x7f\xff\x80'],
    ['half a run', 'HYLL\x01'.padEnd(16, '\0') + '\x7f'],
    ['a short dense body', 'HYLL'.padEnd(12_303, '\0')],
    ['an impossible register', 'HYLL'.padEnd(16, '\0').padEnd(12_304, '\xff')],
  ])('refuses %s', (_, text) => {
    expect(() => decodeSketch(Buffer.from(text, 'latin1'))).toThrow(SketchError);
  });
});
