import { renameSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';
import { OperatorError, reasonOf } from '@/lib/common/errors';

const MB = 1024 * 1024;
/** Left free after the copy, for the migration's own log. */
const SPARE_BYTES = 16 * MB;

function checkRoom(source: Sqlite.Database): void {
  const usedBytes = source
    .prepare<[], number>(
      'SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size',
    )
    .pluck()
    .get();
  const needed = (usedBytes ?? 0) + SPARE_BYTES;
  const { bavail, bsize } = statfsSync(dirname(source.name));
  const free = bavail * bsize;
  if (free < needed) throw new Error(`it needs ${Math.ceil(needed / MB)} MB, and ${Math.floor(free / MB)} MB are free`);
}

export function upgradeCopyOf(file: string): string {
  return `${file}.before-upgrade`;
}

/**
 * Keeps the committed state of the database in a file beside it, whose path it returns. The copy of an earlier upgrade
 * is replaced only once this one is whole.
 */
export function copyBeforeUpgrade(file: string): string {
  const copy = upgradeCopyOf(file);
  const draft = `${copy}.part`;
  const source = new Sqlite(file, { readonly: true });
  try {
    writeFileSync(draft, '', { mode: 0o600 });
    checkRoom(source);
    source.pragma('synchronous = FULL');
    // Copying the file itself would miss what is still in the write-ahead log.
    source.prepare('VACUUM INTO ?').run(draft);
    renameSync(draft, copy);
    return copy;
  } catch (error) {
    throw new OperatorError(
      `The database must be copied to ${copy} before it is upgraded, and that failed: ${reasonOf(error)}. ` +
        'Nothing was changed. Make room on that disk, then start again.',
    );
  } finally {
    source.close();
    for (const leftover of [draft, `${draft}-journal`]) rmSync(leftover, { force: true });
  }
}
