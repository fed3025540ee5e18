/** Bloom filters of page hashes, as plain arrays of bytes. */

const POSITIONS = 7;

/**
 * Sets a page's bits in `filter`, and says whether any was unset: if so, the page is surely new. The hash's halves
 * seed an integer mix for each position, which starts from the day so that the same pages do not collide every day.
 */
export function addPage(filter: number[], pageHash: number, day: number): boolean {
  let mixed = day;
  let isNew = false;
  for (let round = 0; round < POSITIONS; round++) {
    mixed = Math.imul((mixed ^ (mixed >>> 16)) + (pageHash & 0xffff) + round * (pageHash >>> 16), 0x45d9f3b);
    const index = (mixed >>> 8) % filter.length;
    const before = filter[index] as number;
    filter[index] = before | (1 << (mixed >>> 29));
    isNew ||= filter[index] !== before;
  }
  return isNew;
}
