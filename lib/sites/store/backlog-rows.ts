/** Each site's rows of FacetBacklog, without what is still in the inbox. The sites must be locked. */
import { z } from 'zod';
import type { SqlReader, SqlTransaction } from '@/lib/db/database';
import { select } from '@/lib/db/select';
import { insertRows, type Insertion } from '@/lib/db/write-rows';
import { Tally } from '@/lib/sites/model/tally';
import { addEncodedSums, encodeSums, type BacklogRow } from './backlog-bytes';

const BACKLOG_ROW: Insertion = {
  table: 'FacetBacklog',
  columns: ['siteKey', 'batch', 'day', 'hour', 'minute', 'sums'],
};

export async function addBacklogRows(sql: SqlTransaction, rows: readonly BacklogRow[]): Promise<void> {
  const values = rows.map(({ siteKey, batch, slot }) => {
    return [siteKey, batch, slot.day, slot.hour, slot.minute, encodeSums(slot.histograms)];
  });
  await insertRows(sql, BACKLOG_ROW, values);
}

const someTime = z.number().nullable();
const storedRow = z.object({ day: z.number(), hour: someTime, minute: someTime, sums: z.instanceof(Buffer) });
const COLUMNS = '"day", "hour", "minute", "sums"';

function addRows(tally: Tally, rows: z.output<typeof storedRow>[]): Tally {
  for (const row of rows) addEncodedSums(tally.slotAt(row).histograms, row.sums);
  return tally;
}

export async function readBacklogRows(sql: SqlReader, siteKey: number, afterBatch: number): Promise<Tally> {
  const text = `SELECT ${COLUMNS} FROM "FacetBacklog" WHERE "siteKey" = ? AND "batch" > ?`;
  return addRows(new Tally(siteKey), await select(sql, storedRow, text, [siteKey, afterBatch]));
}

/** Moves the site's rows into `tally`, which the caller must then write. */
export async function takeBacklogRows(sql: SqlTransaction, tally: Tally): Promise<Tally> {
  const text = `DELETE FROM "FacetBacklog" WHERE "siteKey" = ? RETURNING ${COLUMNS}`;
  return addRows(tally, await select(sql, storedRow, text, [tally.siteKey]));
}
