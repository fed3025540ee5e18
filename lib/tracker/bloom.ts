/** Bloom filters of page hashes, as plain arrays of bytes. */

const POSITIONS = 7;

/**
 * Sets a page's bits in `filter`, and returns those that were unset: unless that is 0, the page is surely new. The
 * hash's halves seed an integer mix for each position. Start `mixed` from the day, so that the same pages do not
 * collide every day.
 */
export const addPage = (filter: number[], pageHash: number, mixed: number): number => {
  let unset = 0;
  for (let round = 0; round < POSITIONS; round++) {
    mixed = Math.imul((mixed ^ (mixed >>> 16)) + (pageHash & 0xffff) + round * (pageHash >>> 16), 0x45d9f3b);
    const index = (mixed >>> 8) % filter.length;
    unset |= (filter[index] as number) ^ ((filter[index] as number) |= 2 ** (mixed >>> 29));
  }
  return unset;
};
