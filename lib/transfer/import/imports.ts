/** An import's life: read and stage, preview, apply, undo. */
import type { Encoding } from '@/lib/common/encodings';
import { isStoreError } from '@/lib/common/errors';
import { writeStep } from '@/lib/db/steps';
import { dayNumber } from '@/lib/protocol/day';
import type { Site } from '@/lib/sites/model/site';
import { changeImport, clearImport, discardImport, requireImport, type ImportRow } from '@/lib/sites/store/imports';
import type { TransferContext } from '@/lib/transfer/context';
import type { StoredFile } from '@/lib/transfer/files/stored-file';
import { shortName } from '@/lib/transfer/files/unpack';
import type { ChosenColumns } from './column-roles';
import type { DateOrder } from './date-text';
import { outcomeOf, putInForce, takeOut } from './days-in-force';
import { FileSums } from './file-sums';
import { readFile } from './read-file';
import { createImport, toRecord, type ImportRecord } from './records';
import { recountBaseline } from './recount';
import { Staging } from './staging';
import { siteShareOf, totalsOutcomeOf } from './totals-outcome';

export interface ImportOptions extends ChosenColumns {
  fileName?: string;
  dateOrder?: DateOrder;
  encoding?: Encoding;
  /** Stop once the file is staged, for `applyImport` or `undoImport` to follow. */
  preview?: boolean;
  /** Whether totals without dates also add to the site's all-time views. */
  addToSite?: boolean;
  onPercent?(percent: number): void;
}

async function stage(
  context: TransferContext,
  site: Site,
  row: ImportRow,
  file: StoredFile,
  { dateOrder, addToSite, onPercent, ...choices }: ImportOptions,
): Promise<void> {
  const { db, clock } = context;
  const staging = new Staging(context, row.key, onPercent);
  const calendar = { timeZone: site.timeZone, today: dayNumber(clock(), site.timeZone), dateOrder };
  const sums = new FileSums(site);
  try {
    const { summary, days } = await readFile(file, sums, {
      ...choices,
      fileName: row.fileName,
      calendar,
      onProgress: (share) => staging.reportReading(share),
    });
    await staging.store(sums, days);
    const totals = await totalsOutcomeOf(db, row, summary);
    const whole = JSON.stringify({ ...summary, ...(await outcomeOf(db, row)), totals });
    await staging.step(100, async (sql) => {
      const share = await siteShareOf(sql, site.key, summary, addToSite);
      await changeImport(sql, row.key, { state: 'preview', summary: whole, ...share });
    });
  } finally {
    sums.pages.close();
  }
}

/** For work that follows a committed change. Where the store fails now, the scheduled job does it later. */
async function afterwards({ log }: TransferContext, work: () => Promise<void>): Promise<void> {
  await work().catch((error: unknown) => {
    if (!isStoreError(error)) throw error;
    log.warn({ err: error.cause }, 'Tidying up after an import failed, and will be tried again');
  });
}

/** Imports all of a file or, with a refusal that names the cause, none of it. */
export async function importFile(
  context: TransferContext,
  site: Site,
  file: StoredFile,
  options: ImportOptions = {},
): Promise<ImportRecord> {
  const { db, clock } = context;
  const row = await createImport(db, site.key, shortName(options.fileName ?? '') || 'upload', clock());
  try {
    await stage(context, site, row, file, options);
    if (options.preview) return toRecord(await requireImport(db, site.key, row.id));
    return await applyImport(context, site, row.id);
  } catch (error) {
    await afterwards(context, () => discardImport(context.db, row.key));
    throw error;
  }
}

export async function applyImport(
  context: TransferContext,
  site: Site,
  id: string,
  addToSite?: boolean,
): Promise<ImportRecord> {
  const found = await requireImport(context.db, site.key, id);
  const { state, summary } = toRecord(found);
  const totals = state === 'preview' && summary ? await totalsOutcomeOf(context.db, found, summary) : undefined;
  const applied = await writeStep(context.db, async (sql) => {
    await putInForce(sql, await requireImport(sql, site.key, id), addToSite, totals);
    return requireImport(sql, site.key, id);
  });
  await afterwards(context, () => recountBaseline(context.db, site.key));
  return toRecord(applied);
}

/**
 * Days and totals that the import had replaced come back. One that is not yet applied is dropped. With `keepApplied`
 * that is all that may happen, for a caller whose preview may have been applied meanwhile.
 */
export async function undoImport(
  context: TransferContext,
  site: Site,
  id: string,
  keepApplied = false,
): Promise<ImportRecord> {
  const { db, clock } = context;
  const found = await requireImport(db, site.key, id);
  const row = await writeStep(db, (sql) => takeOut(sql, found, clock(), keepApplied));
  await afterwards(context, async () => {
    await recountBaseline(db, site.key);
    await clearImport(context.db, row.key);
  });
  return toRecord(row);
}
