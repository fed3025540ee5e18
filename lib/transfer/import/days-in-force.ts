/** The switch: one short transaction puts an import's days in force, or takes them out. */
import { formatDay } from '@/lib/common/calendar';
import { RequestError } from '@/lib/common/errors';
import type { SqlReader, SqlTransaction } from '@/lib/db/database';
import { lockBaseline, nextRevision } from '@/lib/sites/store/baselines';
import { dropCountedDays, readOfferedDays, reassignDays } from '@/lib/sites/store/imported-rows';
import { changeImport, requireImport, type ImportRow } from '@/lib/sites/store/imports';
import type { ImportOutcome } from './summary';
import { changedSiteShare } from './totals-outcome';
import type { TotalsOutcome } from './totals-summary';

const CONFLICTS = {
  alreadyImported: 'This file was already imported. Nothing was added twice.',
  stillReading: 'This file is still being read. Only a preview can be applied.',
  undone: 'This import was undone. Send the file again to import it.',
};

function notPreview({ state }: ImportRow): RequestError {
  const cause = state === 'applied' ? 'alreadyImported' : state === 'reading' ? 'stillReading' : 'undone';
  return new RequestError(409, 'conflict', CONFLICTS[cause], undefined, { cause });
}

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

export async function putInForce(
  sql: SqlTransaction,
  row: ImportRow,
  addToSite: boolean | undefined,
  totals: TotalsOutcome | undefined,
): Promise<void> {
  const position = await nextRevision(sql, row.siteKey);
  const outcome = await outcomeOf(sql, row);
  const summary = JSON.stringify({ ...JSON.parse(row.summary ?? '{}'), ...outcome, totals });
  const wasWaiting = await changeImport(
    sql,
    row.key,
    { state: 'applied', position, summary, ...changedSiteShare(row, addToSite) },
    'preview',
  );
  if (!wasWaiting || !row.summary) throw notPreview(await requireImport(sql, row.siteKey, row.id));
  await dropCountedDays(sql, row);
  await reassignDays(sql, row);
}

/** Undoes an applied import, and discards one that is being read or previewed. */
export async function takeOut(
  sql: SqlTransaction,
  { siteKey, id }: ImportRow,
  now: number,
  keepApplied: boolean,
): Promise<ImportRow> {
  // An import that is being applied at this moment must be seen as applied.
  await lockBaseline(sql, siteKey);
  const row = await requireImport(sql, siteKey, id);
  if (row.state === 'undone' || row.state === 'undoing') return row;
  if (keepApplied && row.state === 'applied') throw notPreview(row);
  const state = row.state === 'applied' ? 'undoing' : 'discarded';
  await changeImport(sql, row.key, { state, touchedAt: now });
  if (state === 'undoing') {
    await nextRevision(sql, siteKey);
    await reassignDays(sql, row);
  }
  return { ...row, state };
}
