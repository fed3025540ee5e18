import { RequestError } from '@/lib/common/errors';
import { chunksOf } from '@/lib/common/lists';
import type { SqlTransaction, SqlValue } from '@/lib/db/database';
import { ROWS_PER_STEP, writeStep } from '@/lib/db/steps';
import { addImportDays, addImportFacetDays, addImportPageDays, addImportPages } from '@/lib/sites/store/imported-rows';
import { changeImport } from '@/lib/sites/store/imports';
import { addImportTitles } from '@/lib/sites/store/titles';
import type { TransferContext } from '@/lib/transfer/context';
import type { FileSums } from './file-sums';
import type { DayRow } from './read-file';

/** Reading takes most of the time, storing the rest. */
const READING_PERCENT = 80;
const REPORT_EVERY_MS = 500;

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
      const progress = { percent: Math.floor(percent), touchedAt: clock() };
      const isWanted = await changeImport(sql, this.importKey, progress, 'reading');
      if (!isWanted) throw new RequestError(409, 'import_cancelled', 'The import was cancelled.');
      await work?.(sql);
    });
  }

  async reportReading(share: number): Promise<void> {
    if (performance.now() - this.reportedAt < REPORT_EVERY_MS) return;
    await this.step(share * READING_PERCENT);
    this.reportedAt = performance.now();
  }

  async store(sums: FileSums, days: readonly DayRow[]): Promise<void> {
    const total = days.length + sums.pages.pageCount() + sums.pages.datedCount();
    let stored = 0;
    const write = async <Row extends readonly SqlValue[]>(
      rows: Iterable<Row>,
      insert: (sql: SqlTransaction, rows: [number, ...Row][]) => Promise<unknown>,
    ): Promise<void> => {
      for (const batch of chunksOf(rows, ROWS_PER_STEP)) {
        const keyed = batch.map((row): [number, ...Row] => [this.importKey, ...row]);
        const percent = READING_PERCENT + (99 - READING_PERCENT) * Math.min(1, (stored += batch.length) / total);
        await this.step(percent, (sql) => insert(sql, keyed));
      }
    };
    await write(days, addImportDays);
    await write(sums.pages.pages(), addImportPages);
    await write(
      Array.from(sums.titles, ([hash, { title }]) => [hash, title]),
      addImportTitles,
    );
    await write(sums.pages.dated(), addImportPageDays);
    await write(sums.facetRows(), addImportFacetDays);
  }
}
