/** An import's life: read and stage, preview, apply, undo. */
import { isStoreError } from '@/lib/common/errors';
import type { SqlReader } from '@/lib/db/database';
import { writeStep } from '@/lib/db/steps';
import { dayNumber } from '@/lib/protocol/day';
import type { Site } from '@/lib/sites/model/site';
import { readEndDays } from '@/lib/sites/store/counters';
import { changeImport, clearImport, discardImport, requireImport, type ImportRow } from '@/lib/sites/store/imports';
import { readSiteStart } from '@/lib/sites/store/starting-counts';
import type { TransferContext } from '@/lib/transfer/context';
import type { StoredFile } from '@/lib/transfer/files/stored-file';
import { shortName } from '@/lib/transfer/files/unpack';
import type { DateOrder } from './date-text';
import { outcomeOf, putInForce, takeOut } from './days-in-force';
import { FileSums } from './file-sums';
import { readFile } from './read-file';
import { createImport, toRecord, type ImportRecord } from './records';
import { recountBaseline } from './recount';
import { Staging } from './staging';
import type { FileSummary } from './summary';

export interface ImportOptions {
  fileName?: string;
  dateOrder?: DateOrder;
  /** Stop once the file is staged, for `applyImport` or `undoImport` to follow. */
  preview?: boolean;
  /** Whether totals without dates also add to the site's all-time views. */
  addToSite?: boolean;
  onPercent?(percent: number): void;
}

/** Page totals add to the site's views, unless those are there already: as days of the same export, or typed. */
async function addsToSiteByDefault(db: SqlReader, siteKey: number, summary: FileSummary): Promise<boolean> {
  if (summary.days) return false;
  if (summary.kind === 'page-totals') return (await readSiteStart(db, siteKey)).views === 0;
  if (summary.kind === 'plausible-dashboard') return (await readEndDays(db, siteKey, 'imported')).length === 0;
  return true;
}

async function stage(
  context: TransferContext,
  site: Site,
  row: ImportRow,
  file: StoredFile,
  { dateOrder, addToSite, onPercent }: ImportOptions,
): Promise<void> {
  const { db, clock } = context;
  const staging = new Staging(context, row.key, onPercent);
  const calendar = { timeZone: site.timeZone, today: dayNumber(clock(), site.timeZone), dateOrder };
  const sums = new FileSums(site);
  try {
    const { summary, days } = await readFile(file, row.fileName, sums, calendar, (share) =>
      staging.reportReading(share),
    );
    await staging.store(sums, days);
    const whole = JSON.stringify({ ...summary, ...(await outcomeOf(db, row)) });
    const countsForSite = addToSite ?? (await addsToSiteByDefault(db, site.key, summary));
    const ready = { state: 'preview', summary: whole, countsForSite: Number(countsForSite) } as const;
    await staging.step(100, (sql) => changeImport(sql, row.key, ready));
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
  const applied = await writeStep(context.db, async (sql) => {
    await putInForce(sql, await requireImport(sql, site.key, id), addToSite);
    return requireImport(sql, site.key, id);
  });
  await afterwards(context, () => recountBaseline(context.db, site.key));
  return toRecord(applied);
}

/** Days and totals that the import had replaced come back. One that is not yet applied is dropped. */
export async function undoImport(context: TransferContext, site: Site, id: string): Promise<ImportRecord> {
  const { db, clock } = context;
  const found = await requireImport(db, site.key, id);
  const row = await writeStep(db, (sql) => takeOut(sql, found, clock()));
  await afterwards(context, async () => {
    await recountBaseline(db, site.key);
    await clearImport(context.db, row.key);
  });
  return toRecord(row);
}
