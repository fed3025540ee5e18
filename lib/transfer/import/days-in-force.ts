/** The switch: one short transaction puts an import's days in force, or takes them out. */
import { formatDay } from '@/lib/common/calendar';
import { RequestError } from '@/lib/common/errors';
import type { CounterTable, SqlReader, SqlTransaction } from '@/lib/db/database';
import { requireImport, type ImportRow } from './records';
import type { ImportOutcome } from './summary';

const REVISIONS: CounterTable = { name: 'SiteCarried', keys: ['siteKey'], counts: ['revision'] };
const COUNTED_DAYS = 'SELECT "day" FROM "SiteDay" WHERE "siteKey" = ? AND "views" > 0';

/** What applying the import would do now. */
export async function outcomeOf(sql: SqlReader, { key, siteKey }: ImportRow): Promise<ImportOutcome> {
  const days = await sql.query<{ day: number; views: number; isCounted: number; isImported: number }>(
    `SELECT "day", "views",
       CASE WHEN "day" IN (${COUNTED_DAYS}) THEN 1 ELSE 0 END AS "isCounted",
       CASE WHEN "day" IN (SELECT "day" FROM "ImportedDay" WHERE "siteKey" = ?) THEN 1 ELSE 0 END AS "isImported"
     FROM "ImportDay" WHERE "importKey" = ? ORDER BY "day"`,
    [siteKey, siteKey, key],
  );
  const taken = days.filter(({ isCounted }) => !isCounted);
  return {
    importedDays: taken.length,
    importedViews: taken.reduce((sum, { views }) => sum + views, 0),
    skippedDays: days.filter(({ isCounted }) => isCounted).map(({ day }) => formatDay(day)),
    replacedDays: taken.filter(({ isImported }) => isImported).length,
  };
}

/** Also the lock that keeps a site's imports in one order. */
export async function nextRevision(sql: SqlTransaction, siteKey: number): Promise<number> {
  await sql.add(REVISIONS, [[siteKey, 1]]);
  const [row] = await sql.query<{ revision: number }>('SELECT "revision" FROM "SiteCarried" WHERE "siteKey" = ?', [
    siteKey,
  ]);
  return row?.revision ?? 0;
}

/** Gives each of this import's days to the latest applied import that holds it, if there is one. */
async function reassignDays(sql: SqlTransaction, { key, siteKey }: ImportRow): Promise<void> {
  const itsDays = 'SELECT "day" FROM "ImportDay" WHERE "importKey" = ?';
  await sql.run(`DELETE FROM "ImportedDay" WHERE "siteKey" = ? AND "day" IN (${itsDays})`, [siteKey, key]);
  await sql.run(
    `INSERT INTO "ImportedDay" ("siteKey", "day", "importKey", "views", "visitors")
     SELECT "siteKey", "day", "importKey", "views", "visitors" FROM (
       SELECT i."siteKey", d.*, ROW_NUMBER() OVER (PARTITION BY d."day" ORDER BY i."position" DESC) AS "rank"
       FROM "Import" i JOIN "ImportDay" d ON d."importKey" = i."key"
       WHERE i."siteKey" = ? AND i."state" = 'applied' AND d."day" IN (${itsDays})
     ) AS "offers" WHERE "rank" = 1`,
    [siteKey, key],
  );
}

export async function putInForce(sql: SqlTransaction, row: ImportRow, addToSite: boolean | undefined): Promise<void> {
  const position = await nextRevision(sql, row.siteKey);
  const outcome = await outcomeOf(sql, row);
  const summary = JSON.stringify({ ...JSON.parse(row.summary ?? '{}'), ...outcome });
  const wasWaiting = await sql.run(
    `UPDATE "Import" SET "state" = 'applied', "position" = ?, "summary" = ?, "countsForSite" = ?
     WHERE "key" = ? AND "state" = 'preview'`,
    [position, summary, Number(addToSite ?? row.countsForSite), row.key],
  );
  if (!wasWaiting || !row.summary) throw new RequestError(409, 'conflict', 'Only a preview can be applied.');
  await sql.run(`DELETE FROM "ImportDay" WHERE "importKey" = ? AND "day" IN (${COUNTED_DAYS})`, [row.key, row.siteKey]);
  await reassignDays(sql, row);
}

/** Undoes an applied import, and discards one that is being read or previewed. */
export async function takeOut(sql: SqlTransaction, { siteKey, id }: ImportRow, now: number): Promise<ImportRow> {
  // Takes the lock, so that an import that is being applied at this moment is seen as applied.
  await sql.add(REVISIONS, [[siteKey, 0]]);
  const row = await requireImport(sql, siteKey, id);
  if (row.state === 'undone' || row.state === 'undoing') return row;
  const state = row.state === 'applied' ? 'undoing' : 'discarded';
  await sql.run('UPDATE "Import" SET "state" = ?, "touchedAt" = ? WHERE "key" = ?', [state, now, row.key]);
  if (state === 'undoing') {
    await nextRevision(sql, siteKey);
    await reassignDays(sql, row);
  }
  return { ...row, state };
}
