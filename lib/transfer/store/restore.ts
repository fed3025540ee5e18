import { OperatorError } from '@/lib/common/errors';
import type { Database, SqlReader, SqlTransaction } from '@/lib/db/database';
import type { Snapshot } from '@/lib/db/snapshot';
import { copyRows, scanTable } from '@/lib/db/table-rows';
import { currentTables } from '@/lib/db/tables';
import { describeHoldings, holdingsOf } from './holdings';

const TIMEOUT_MS = 24 * 3_600_000;

/** An instance that was only started, and has its set-up link and settings, counts as empty. */
async function checkEmpty(db: SqlReader): Promise<void> {
  const holdings = await holdingsOf(db);
  if (Object.values(holdings).every((count) => count === 0)) return;
  throw new OperatorError(
    `This instance has ${describeHoldings(holdings)}, and was left untouched. Restore into an empty FOOTFALL_DATA_DIR or database.`,
  );
}

/** Keys go on from the highest in use. That includes the keys of sites whose rows are still being removed. */
async function continueKeys(sql: SqlTransaction): Promise<void> {
  for (const { name, primaryKey, columns } of currentTables()) {
    const key = columns.find((column) => column.name === primaryKey[0]);
    if (primaryKey.length > 1 || key?.type !== 'INTEGER') continue;
    const holders = name === 'Site' ? [name, 'DeletedSite', 'ArchiveLoad'] : [name];
    const keys = holders.map((holder) => `SELECT MAX("${key.name}") AS "key" FROM "${holder}"`).join(' UNION ALL ');
    const highest = `SELECT COALESCE(MAX("key"), 0) FROM (${keys}) AS "keys"`;
    await sql.script(
      sql.dialect === 'postgresql'
        ? `SELECT setval(pg_get_serial_sequence('"${name}"', '${key.name}'), (${highest}) + 1, false)`
        : `DELETE FROM sqlite_sequence WHERE name = '${name}'; INSERT INTO sqlite_sequence VALUES ('${name}', (${highest}))`,
    );
  }
}

/** One transaction, so that a restore that fails leaves the database empty. `beforeCommit` may still stop it. */
export function restoreRows(db: Database, source: Snapshot, beforeCommit: () => void): Promise<void> {
  const tables = currentTables();
  return db.transaction(
    async (sql) => {
      if (db.dialect === 'postgresql') await sql.script('LOCK TABLE "Site", "Bot", "User" IN EXCLUSIVE MODE');
      await checkEmpty(sql);
      for (const { name } of tables.toReversed()) await sql.run(`DELETE FROM "${name}"`);
      for (const table of tables) {
        for await (const rows of scanTable(source, table)) {
          await copyRows(sql, table, rows);
        }
      }
      await continueKeys(sql);
      beforeCommit();
    },
    { timeoutMs: TIMEOUT_MS },
  );
}
