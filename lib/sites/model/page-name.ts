export const MAX_PAGE_BYTES = 2_048;

/** PostgreSQL cannot hold NUL in text. */
export function isStorablePage(page: string): boolean {
  return page.startsWith('/') && !page.includes('\0') && Buffer.byteLength(page) <= MAX_PAGE_BYTES;
}
