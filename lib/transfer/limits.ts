const MIB = 1024 * 1024;

export const MAX_UPLOAD_BYTES = 1024 * MIB;
/** A file of a bot's users is held in memory. */
export const MAX_USERS_UPLOAD_BYTES = 128 * MIB;
export const MAX_ZIP_ENTRIES = 200;
export const MAX_ROW_BYTES = MIB;
/** For one count, and for each of a file's sums: a thousand imports then still add up exactly. */
export const MAX_COUNT = 1e12;
/** For what is held in memory whole: a JSON document, or a file's titles or list of pages. */
export const MAX_HELD_CHARACTERS = 64 * MIB;
export const MAX_TITLE_LENGTH = 200;
export const MAX_IMPORTS_PER_SITE = 1_000;
export const MAX_TYPED_PAGES = 1_000;
export const MAX_DUMP_LINE_BYTES = 4 * MIB;

/** Real exports unpack to ten or twenty times their size. */
export function maxUnpackedBytes(packedBytes: number): number {
  return Math.min(4096 * MIB, Math.max(512 * MIB, 100 * packedBytes));
}
