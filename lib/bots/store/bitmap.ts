/** Bitmaps as Redis's SETBIT lays them out: bit 0 is the highest of the first byte, and missing bytes are zero. */

export function hasBit(bits: Uint8Array, bit: number): boolean {
  return ((bits[bit >> 3] ?? 0) & (0x80 >> (bit & 7))) !== 0;
}

function grown(bits: Uint8Array, length: number): Uint8Array {
  const copy = new Uint8Array(Math.max(bits.length, length));
  copy.set(bits);
  return copy;
}

/** Changes `bits` in place where it is long enough. */
export function setBit(bits: Uint8Array, bit: number): Uint8Array {
  const byte = bit >> 3;
  const result = byte < bits.length ? bits : grown(bits, byte + 1);
  (result[byte] as number) |= 0x80 >> (bit & 7);
  return result;
}

export function coversBits(bits: Uint8Array, other: Uint8Array): boolean {
  return other.every((byte, index) => (byte & ~(bits[index] ?? 0)) === 0);
}

export function unionOfBits(a: Uint8Array, b: Uint8Array): Uint8Array {
  return grown(a, b.length).map((byte, index) => byte | (b[index] ?? 0));
}

export const NO_BITS = new Uint8Array(0);
