/** The part of the migration 0003 that SQL cannot do: removing stored page names that may hold personal data. */
import { existsSync } from 'node:fs';
import { reasonOf } from '@/lib/common/errors';
import type { Database } from '@/lib/db/database';
import { eraseEarlierRows } from '@/lib/db/erase';
import { readSetting } from '@/lib/db/installation-settings';
import { sqliteFileOf } from '@/lib/db/snapshot';
import { upgradeCopyOf } from '@/lib/db/sqlite-copy';
import {
  markRemovalDone,
  REMOVAL_DUE,
  removeUnsafeNames,
  storeOfDatabase,
  storeOfFile,
  TABLES_WITH_NAMES,
} from '@/lib/transfer/store/unsafe-names';

/** The earlier version opens its copy as well without those names. */
async function removeFromCopy(db: Database): Promise<void> {
  const copy = upgradeCopyOf(await sqliteFileOf(db));
  if (!existsSync(copy)) return;
  const { default: Sqlite } = await import('better-sqlite3');
  const connection = new Sqlite(copy);
  try {
    await removeUnsafeNames(storeOfFile(connection), { notesRefusals: false });
    connection.exec('VACUUM');
  } finally {
    connection.close();
  }
}

/** Runs before anything is served, and again at the next start if it was cut short. */
export async function upgradeNames(db: Database, tell: (text: string) => void): Promise<void> {
  if (!(await readSetting(db, REMOVAL_DUE))) return;
  const store = storeOfDatabase(db);
  const removed = await removeUnsafeNames(store);
  if (removed) {
    tell(
      `Page names that went on past a hash route, and may have held personal data, were removed: ${removed}. ` +
        'Their counts are kept. Earlier backups still have the names: see docs/page-names.md.',
    );
  }
  // Also where none was found, as one that the owner had deleted may lie in unused parts of the files.
  try {
    if (db.dialect === 'sqlite') await removeFromCopy(db);
    await eraseEarlierRows(db, TABLES_WITH_NAMES);
  } catch (error) {
    tell(`Removed page names may remain in the database’s files: ${reasonOf(error)}. See docs/page-names.md.`);
  }
  await markRemovalDone(store);
}
