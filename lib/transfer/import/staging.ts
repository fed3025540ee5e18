import { RequestError } from '@/lib/common/errors';
import { chunksOf } from '@/lib/common/lists';
import type { CounterTable, SqlTransaction, SqlValue } from '@/lib/db/database';
import { currentTables, tableNamed } from '@/lib/db/tables';
import type { TransferContext } from '@/lib/transfer/context';
import { BATCH_ROWS, writeStep } from '@/lib/transfer/pacing';
import { insertRows, removeRows } from '@/lib/transfer/table-rows';
import type { DayRow } from './read-file';
import type { Tally } from './tally';

/** Reading takes most of the time, storing the rest. */
const READING_PERCENT = 80;
const REPORT_EVERY_MS = 500;

const PAGE_DAYS: CounterTable = {
  name: 'ImportPageDay',
  keys: ['importKey', 'day', 'hash'],
  counts: ['views', 'visitors'],
};

/** Stores an import's rows where no query sees them, and keeps its record's progress up to date. */
export class Staging {
  private reportedAt = performance.now();

  constructor(
    private readonly context: TransferContext,
    private readonly importKey: number,
    private readonly onPercent?: (percent: number) => void,
  ) {}

  /** Every step first shows that the import is alive, and learns whether it is still wanted. */
  step(percent: number, work?: (sql: SqlTransaction) => Promise<unknown>): Promise<void> {
    const { db, clock } = this.context;
    this.onPercent?.(Math.floor(percent));
    return writeStep(db, async (sql) => {
      const isWanted = await sql.run(
        `UPDATE "Import" SET "percent" = ?, "touchedAt" = ? WHERE "key" = ? AND "state" = 'reading'`,
        [Math.floor(percent), clock(), this.importKey],
      );
      if (!isWanted) throw new RequestError(409, 'import_cancelled', 'The import was cancelled.');
      await work?.(sql);
    });
  }

  async reportReading(share: number): Promise<void> {
    if (performance.now() - this.reportedAt < REPORT_EVERY_MS) return;
    await this.step(share * READING_PERCENT);
    this.reportedAt = performance.now();
  }

  async store(tally: Tally, days: readonly DayRow[]): Promise<void> {
    const total = days.length + tally.pages.pageCount() + tally.pages.datedCount();
    let stored = 0;
    const write = async <Row extends readonly SqlValue[]>(
      rows: Iterable<Row>,
      insert: (sql: SqlTransaction, rows: [number, ...Row][]) => Promise<void>,
    ): Promise<void> => {
      for (const batch of chunksOf(rows, BATCH_ROWS)) {
        const keyed = batch.map((row): [number, ...Row] => [this.importKey, ...row]);
        const percent = READING_PERCENT + (99 - READING_PERCENT) * Math.min(1, (stored += batch.length) / total);
        await this.step(percent, (sql) => insert(sql, keyed));
      }
    };
    const into = (name: string) => (sql: SqlTransaction, rows: SqlValue[][]) => insertRows(sql, tableNamed(name), rows);
    await write(days, into('ImportDay'));
    await write(tally.pages.pages(), into('ImportPage'));
    await write(tally.pages.dated(), (sql, rows) => sql.add(PAGE_DAYS, rows));
    await write(tally.facetRows(), into('ImportFacetDay'));
  }
}

/** Removes the rows of an import that is not in force, and the record too unless the import was once applied. */
export async function clearImport({ db }: TransferContext, importKey: number): Promise<void> {
  for (const table of currentTables().filter(({ owner }) => owner === 'importKey')) {
    await removeRows(db, table, 'importKey', importKey);
  }
  await db.transaction(async (sql) => {
    await sql.run(`DELETE FROM "Import" WHERE "key" = ? AND "state" = 'discarded'`, [importKey]);
    await sql.run(`UPDATE "Import" SET "state" = 'undone' WHERE "key" = ? AND "state" = 'undoing'`, [importKey]);
  });
}

/** Drops an import, unless it has been applied meanwhile. */
export async function discardImport(context: TransferContext, key: number): Promise<void> {
  const isDiscarded = await context.db.transaction(async (sql) => {
    await sql.run(`UPDATE "Import" SET "state" = 'discarded' WHERE "key" = ? AND "state" IN ('reading', 'preview')`, [
      key,
    ]);
    return !(await sql.query(`SELECT 1 FROM "Import" WHERE "key" = ? AND "state" <> 'discarded'`, [key])).length;
  });
  if (isDiscarded) await clearImport(context, key);
}
