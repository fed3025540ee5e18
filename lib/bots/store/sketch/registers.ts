/**
 * HyperLogLog, register for register as Redis does it. An element's hash picks one of 16,384 registers with its low 14
 * bits, and the register keeps the longest run of trailing zeros, plus one, seen in the other 50. A union is the
 * greater of each pair of registers, so adding or merging twice changes nothing.
 */
import { murmur64 } from './murmur';

const INDEX_BITS = 14;
const SEED = 0xadc83b19n;
export const REGISTER_COUNT = 1 << INDEX_BITS;
export const MAX_RANK = 64 - INDEX_BITS + 1;

/** One byte a register. */
export type Registers = Uint8Array;

export function emptyRegisters(): Registers {
  return new Uint8Array(REGISTER_COUNT);
}

const trailingZeros = (word: number): number => 31 - Math.clz32(word & -word);

/** What an element does to any sketch: the register at `index` becomes at least `rank`. */
export interface Hit {
  index: number;
  rank: number;
}

export function hitOf(element: string): Hit {
  const hash = murmur64(Buffer.from(element), SEED);
  const low = Number(hash & 0xffffffffn);
  const high = Number(hash >> 32n);
  const lowRest = low >>> INDEX_BITS;
  const rank = lowRest ? trailingZeros(lowRest) + 1 : high ? 32 - INDEX_BITS + trailingZeros(high) + 1 : MAX_RANK;
  return { index: low & (REGISTER_COUNT - 1), rank };
}

/** Returns whether a register changed, which says little about whether the element is new. */
export function addElement(registers: Registers, element: string): boolean {
  const { index, rank } = hitOf(element);
  if (rank <= (registers[index] as number)) return false;
  registers[index] = rank;
  return true;
}

/** Returns whether `into` changed. */
export function mergeRegisters(into: Registers, from: Registers): boolean {
  let hasChanged = false;
  for (let index = 0; index < REGISTER_COUNT; index++) {
    const rank = from[index] as number;
    if (rank > (into[index] as number)) {
      into[index] = rank;
      hasChanged = true;
    }
  }
  return hasChanged;
}

/** Ertl's correction for registers that are still zero. */
function sigma(share: number): number {
  if (share === 1) return Infinity;
  let sum = share;
  for (let power = share, weight = 1, previous = -1; sum !== previous; weight *= 2) {
    previous = sum;
    power *= power;
    sum += power * weight;
  }
  return sum;
}

/** Ertl's correction for registers that are full. */
function tau(share: number): number {
  if (share === 0 || share === 1) return 0;
  let sum = 1 - share;
  for (let root = share, weight = 0.5, previous = -1; sum !== previous; weight /= 2) {
    previous = sum;
    root = Math.sqrt(root);
    sum -= (1 - root) ** 2 * weight;
  }
  return sum / 3;
}

/** What PFCOUNT answers: the improved estimator of Otmar Ertl, arXiv:1702.01284. */
export function estimate(registers: Registers): number {
  const histogram = new Uint32Array(MAX_RANK + 1);
  for (let index = 0; index < REGISTER_COUNT; index++) (histogram[registers[index] as number] as number)++;
  const share = (rank: number): number => (histogram[rank] as number) / REGISTER_COUNT;

  let sum = tau(1 - share(MAX_RANK));
  for (let rank = MAX_RANK - 1; rank >= 1; rank--) sum = (sum + share(rank)) / 2;
  return Math.round(REGISTER_COUNT / (2 * Math.LN2) / (sum + sigma(share(0))));
}

/** Returns whether any register changed. */
export function addElements(registers: Registers, elements: Iterable<string>): boolean {
  let hasChanged = false;
  for (const element of elements) hasChanged = addElement(registers, element) || hasChanged;
  return hasChanged;
}

/** The registers that are set. Most of a small sketch is zeros, which are skipped four at a time. */
export function hitsIn(registers: Registers): Hit[] {
  const words = new Uint32Array(registers.buffer, registers.byteOffset, REGISTER_COUNT / 4);
  const hits: Hit[] = [];
  for (let word = 0; word < words.length; word++) {
    if (!words[word]) continue;
    for (let index = word * 4; index < word * 4 + 4; index++) {
      const rank = registers[index] as number;
      if (rank) hits.push({ index, rank });
    }
  }
  return hits;
}
