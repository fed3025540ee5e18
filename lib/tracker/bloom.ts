/** Bloom filters of page hashes. Browsers keep them, so the bits of a page, given in docs/protocol.md, cannot change. */

const BITS_PER_PAGE = 7;
const MIX_MULTIPLIER = 0x45d9f3b;

export function emptyFilter(bytes: number): number[] {
  return Array<number>(bytes).fill(0);
}

/**
 * Sets a page's bits, and says whether any was unset, which proves that the page is new. The hash's halves seed an
 * integer mix for each bit. The mix starts from the day, so that the same pages do not collide every day.
 */
export function addPage(filter: number[], pageHash: number, day: number): boolean {
  const lowHalf = pageHash & 0xffff;
  const highHalf = pageHash >>> 16;
  let mixed = day;
  let isNew = false;
  for (let round = 0; round < BITS_PER_PAGE; round++) {
    mixed ^= mixed >>> 16;
    mixed = Math.imul(mixed + lowHalf + round * highHalf, MIX_MULTIPLIER);
    // A product's lowest bits are poorly mixed, so eight are left out. The top three choose the bit within the byte.
    const index = (mixed >>> 8) % filter.length;
    const bit = 1 << (mixed >>> 29);
    const byte = filter[index] as number;
    if (!(byte & bit)) isNew = true;
    filter[index] = byte | bit;
  }
  return isNew;
}
