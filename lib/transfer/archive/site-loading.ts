/** A site's rows are stored under a reserved key in short steps. The site appears when its record follows them. */
import { RequestError } from '@/lib/common/errors';
import { readableHost } from '@/lib/common/site-name';
import type { SqlReader, SqlRow, SqlTransaction, SqlValue } from '@/lib/db/database';
import type { Snapshot } from '@/lib/db/snapshot';
import { writeStep } from '@/lib/db/steps';
import { copyRows, copyWithNewKey, scanTable } from '@/lib/db/table-rows';
import { tableNamed } from '@/lib/db/tables';
import { abandonLoad, endLoad, reserveSiteKey, touchLoad } from '@/lib/sites/store/archive-loads';
import { addTotalsRow, findSite } from '@/lib/sites/store/records';
import type { TransferContext } from '@/lib/transfer/context';
import { refuseReservedId } from '@/lib/transfer/reserved-ids';
import { checkRows, onlyRecord } from './check-rows';
import { tablesOwnedBy } from './scope';

async function checkIdIsFree(db: SqlReader, id: string): Promise<void> {
  refuseReservedId(id);
  if (!(await findSite(db, id))) return;
  throw new RequestError(
    409,
    'id_taken',
    `There is a site with the id ${id} already. Delete it, or give this one another id.`,
  );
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
  const importKeys = [];
  for await (const rows of scanTable(source, imports, { state: 'applied' }))
    importKeys.push(...rows.map(({ key }) => key ?? null));
  await checkRows(source, [...byKey, ...byId], {
    siteKey: [record.key ?? null],
    siteId: [record.id ?? null],
    importKey: importKeys,
  });

  const siteKey = await reserveSiteKey(db, record, clock());
  const step = (work: (sql: SqlTransaction) => Promise<unknown>): Promise<void> =>
    writeStep(db, async (sql) => {
      if (!(await touchLoad(sql, siteKey, clock()))) {
        throw new RequestError(409, 'import_cancelled', 'The import stood still for too long, and was dropped.');
      }
      await work(sql);
    });
  const newImportKeys = new Map<SqlValue | undefined, number>();
  const rekeyed = (rows: SqlRow[]): SqlRow[] =>
    rows.map((row) => ({ ...row, siteKey, siteId: id, importKey: newImportKeys.get(row.importKey) ?? null }));

  try {
    for await (const rows of scanTable(source, imports)) {
      await step(async (sql) => {
        for (const row of rows) newImportKeys.set(row.key, await copyWithNewKey(sql, imports, { ...row, siteKey }));
      });
    }
    for (const table of byKey.filter((owned) => owned !== imports)) {
      for await (const rows of scanTable(source, table)) await step((sql) => copyRows(sql, table, rekeyed(rows)));
    }
    await step(async (sql) => {
      await checkIdIsFree(sql, id);
      await copyRows(sql, sites, [{ ...record, key: siteKey, id }]);
      for (const table of byId)
        for await (const rows of scanTable(source, table)) await copyRows(sql, table, rekeyed(rows));
      await addTotalsRow(sql, siteKey);
      await endLoad(sql, siteKey);
    });
  } catch (error) {
    // Where this fails too, the scheduled job does it.
    await abandonLoad(db, siteKey).catch(() => {});
    throw error;
  }
  return { id, name: String(record.name ?? readableHost(String(record.domain))) };
}
