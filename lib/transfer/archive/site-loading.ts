/** A site's rows are stored under a reserved key in short steps. The site appears when its record follows them. */
import { RequestError } from '@/lib/common/errors';
import { newId } from '@/lib/common/secrets';
import type { Database, SqlReader, SqlTransaction, SqlValue } from '@/lib/db/database';
import type { Snapshot } from '@/lib/db/snapshot';
import { tableNamed, type TypedTable } from '@/lib/db/tables';
import type { TransferContext } from '@/lib/transfer/context';
import { writeStep } from '@/lib/transfer/pacing';
import { insertRows, readRows, valuesOf, type NamedRow } from '@/lib/transfer/table-rows';
import { finishDeletions } from '@/lib/sites/store/deletion';
import { findSite } from '@/lib/sites/store/records';
import { checkRows, onlyRecord } from './check-rows';
import { tablesOwnedBy } from './scope';

/** Inserts a row under the next key that the database gives, and resolves to that key. */
async function insertWithNewKey(sql: SqlTransaction, table: TypedTable, row: NamedRow): Promise<number> {
  const keyless = { ...table, columns: table.columns.filter(({ name }) => name !== 'key') };
  await insertRows(sql, keyless, [valuesOf(keyless, row)]);
  const [added] = await sql.query<{ key: number }>(`SELECT MAX("key") AS "key" FROM "${table.name}" WHERE "id" = ?`, [
    row.id ?? null,
  ]);
  return added?.key ?? 0;
}

async function checkIdIsFree(db: SqlReader, id: string): Promise<void> {
  if (!(await findSite(db, id))) return;
  throw new RequestError(
    409,
    'id_taken',
    `There is a site with the id ${id} already. Delete it, or give this one another id.`,
  );
}

async function abandonLoad(db: Database, key: number): Promise<void> {
  await db.transaction(async (sql) => {
    const wasLoading = await sql.run('DELETE FROM "ArchiveLoad" WHERE "key" = ?', [key]);
    if (wasLoading) await sql.run('INSERT INTO "DeletedSite" ("key") VALUES (?)', [key]);
  });
  await finishDeletions(db);
}

export async function clearStaleLoads(db: Database, before: number): Promise<void> {
  const stale = await db.query<{ key: number }>('SELECT "key" FROM "ArchiveLoad" WHERE "touchedAt" < ?', [before]);
  for (const { key } of stale) await abandonLoad(db, key);
}

export async function loadSite(
  { db, clock }: TransferContext,
  source: Snapshot,
  wantedId: string | undefined,
): Promise<{ id: string; name: string }> {
  const [sites, imports] = [tableNamed('Site'), tableNamed('Import')];
  const record = await onlyRecord(source, 'Site');
  const id = wantedId ?? String(record.id);
  await checkIdIsFree(db, id);
  const byKey = [...tablesOwnedBy('siteKey'), ...tablesOwnedBy('importKey')];
  const byId = tablesOwnedBy('siteId');
  const importKeys = await source.query<{ key: number }>(`SELECT "key" FROM "Import" WHERE "state" = 'applied'`);
  await checkRows(source, [...byKey, ...byId], {
    siteKey: [record.key ?? null],
    siteId: [record.id ?? null],
    importKey: importKeys.map(({ key }) => key),
  });

  // Keys are never given twice, so one whose row is removed again stays free for this site.
  const siteKey = await db.transaction(async (sql) => {
    const key = await insertWithNewKey(sql, sites, { ...record, id: newId() });
    await sql.run('DELETE FROM "Site" WHERE "key" = ?', [key]);
    await sql.run('INSERT INTO "ArchiveLoad" ("key", "touchedAt") VALUES (?, ?)', [key, clock()]);
    return key;
  });
  const step = (work: (sql: SqlTransaction) => Promise<unknown>): Promise<void> =>
    writeStep(db, async (sql) => {
      const isAlive = await sql.run('UPDATE "ArchiveLoad" SET "touchedAt" = ? WHERE "key" = ?', [clock(), siteKey]);
      if (!isAlive)
        throw new RequestError(409, 'import_cancelled', 'The import stood still for too long, and was dropped.');
      await work(sql);
    });
  const newImportKeys = new Map<SqlValue | undefined, number>();
  const rekeyed = (table: TypedTable, rows: NamedRow[]): SqlValue[][] =>
    rows.map((row) =>
      valuesOf(table, { ...row, siteKey, siteId: id, importKey: newImportKeys.get(row.importKey) ?? null }),
    );

  try {
    for await (const rows of readRows(source, imports)) {
      await step(async (sql) => {
        for (const row of rows) newImportKeys.set(row.key, await insertWithNewKey(sql, imports, { ...row, siteKey }));
      });
    }
    for (const table of byKey.filter((owned) => owned !== imports)) {
      for await (const rows of readRows(source, table))
        await step((sql) => insertRows(sql, table, rekeyed(table, rows)));
    }
    await step(async (sql) => {
      await checkIdIsFree(sql, id);
      await insertRows(sql, sites, [valuesOf(sites, { ...record, key: siteKey, id })]);
      for (const table of byId)
        for await (const rows of readRows(source, table)) await insertRows(sql, table, rekeyed(table, rows));
      // Without this row the intake would take the site for deleted.
      await sql.run('INSERT INTO "SiteTotal" ("siteKey") VALUES (?) ON CONFLICT DO NOTHING', [siteKey]);
      await sql.run('DELETE FROM "ArchiveLoad" WHERE "key" = ?', [siteKey]);
    });
  } catch (error) {
    // Where this fails too, the scheduled job does it.
    await abandonLoad(db, siteKey).catch(() => {});
    throw error;
  }
  return { id, name: String(record.domain) };
}
