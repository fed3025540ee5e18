/** The switch: one short transaction puts an import's days in force, or takes them out. */
import { formatDay } from '@/lib/common/calendar';
import { RequestError } from '@/lib/common/errors';
import type { SqlReader, SqlTransaction } from '@/lib/db/database';
import { lockBaseline, nextRevision } from '@/lib/sites/store/baselines';
import { dropCountedDays, readOfferedDays, reassignDays } from '@/lib/sites/store/imported-rows';
import { changeImport, requireImport, type ImportRow } from '@/lib/sites/store/imports';
import type { ImportOutcome } from './summary';

/** What applying the import would do now. */
export async function outcomeOf(sql: SqlReader, row: ImportRow): Promise<ImportOutcome> {
  const days = await readOfferedDays(sql, row);
  const taken = days.filter(({ isCounted }) => !isCounted);
  return {
    importedDays: taken.length,
    importedViews: taken.reduce((sum, { views }) => sum + views, 0),
    skippedDays: days.filter(({ isCounted }) => isCounted).map(({ day }) => formatDay(day)),
    replacedDays: taken.filter(({ isImported }) => isImported).length,
  };
}

export async function putInForce(sql: SqlTransaction, row: ImportRow, addToSite: boolean | undefined): Promise<void> {
  const position = await nextRevision(sql, row.siteKey);
  const outcome = await outcomeOf(sql, row);
  const summary = JSON.stringify({ ...JSON.parse(row.summary ?? '{}'), ...outcome });
  const countsForSite = Number(addToSite ?? row.countsForSite);
  const wasWaiting = await changeImport(
    sql,
    row.key,
    { state: 'applied', position, summary, countsForSite },
    'preview',
  );
  if (!wasWaiting || !row.summary) throw new RequestError(409, 'conflict', 'Only a preview can be applied.');
  await dropCountedDays(sql, row);
  await reassignDays(sql, row);
}

/** Undoes an applied import, and discards one that is being read or previewed. */
export async function takeOut(sql: SqlTransaction, { siteKey, id }: ImportRow, now: number): Promise<ImportRow> {
  // An import that is being applied at this moment must be seen as applied.
  await lockBaseline(sql, siteKey);
  const row = await requireImport(sql, siteKey, id);
  if (row.state === 'undone' || row.state === 'undoing') return row;
  const state = row.state === 'applied' ? 'undoing' : 'discarded';
  await changeImport(sql, row.key, { state, touchedAt: now });
  if (state === 'undoing') {
    await nextRevision(sql, siteKey);
    await reassignDays(sql, row);
  }
  return { ...row, state };
}
