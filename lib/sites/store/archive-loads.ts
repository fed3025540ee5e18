/** A site from an archive is stored under a reserved key, which is noted so that what a crash leaves can be removed. */
import { newId } from '@/lib/common/secrets';
import type { Database, SqlRow, SqlTransaction } from '@/lib/db/database';
import { selectNumbers } from '@/lib/db/select';
import { copyWithNewKey } from '@/lib/db/table-rows';
import { tableNamed } from '@/lib/db/tables';
import { insertRow, updateRows } from '@/lib/db/write-rows';
import { finishDeletions } from './deletion';

/** Keys are never given twice, so one whose row is removed again stays free for this site. */
export function reserveSiteKey(db: Database, record: SqlRow, now: number): Promise<number> {
  return db.transaction(async (sql) => {
    const key = await copyWithNewKey(sql, tableNamed('Site'), { ...record, id: newId() });
    await sql.run('DELETE FROM "Site" WHERE "key" = ?', [key]);
    await insertRow(sql, 'ArchiveLoad', { key, touchedAt: now });
    return key;
  });
}

/** Shows that the load is alive. Resolves to false where it has been dropped. */
export async function touchLoad(sql: SqlTransaction, key: number, now: number): Promise<boolean> {
  return (await updateRows(sql, 'ArchiveLoad', { key }, { touchedAt: now })) > 0;
}

/** Resolves to whether the load was still under way. */
export async function endLoad(sql: SqlTransaction, key: number): Promise<boolean> {
  return (await sql.run('DELETE FROM "ArchiveLoad" WHERE "key" = ?', [key])) > 0;
}

export async function abandonLoad(db: Database, key: number): Promise<void> {
  await db.transaction(async (sql) => {
    if (await endLoad(sql, key)) await insertRow(sql, 'DeletedSite', { key });
  });
  await finishDeletions(db);
}

export async function clearStaleLoads(db: Database, before: number): Promise<void> {
  const stale = await selectNumbers(db, 'SELECT "key" FROM "ArchiveLoad" WHERE "touchedAt" < ?', [before]);
  for (const key of stale) await abandonLoad(db, key);
}
