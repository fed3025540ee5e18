/** A baseline is what visible counters add to the site's own totals: typed starting counts, and the imports in force. */
import { z } from 'zod';
import type { CounterTable, Database, SqlReader, SqlTransaction } from '@/lib/db/database';
import { select, selectNumbers, selectTotal } from '@/lib/db/select';
import { insertRows, updateRows } from '@/lib/db/write-rows';
import {
  importedCount,
  NO_BASELINE,
  withImports,
  type Baseline,
  type Baselines,
  type Metric,
} from '@/lib/sites/model/baseline';

/** The tables' names are a stored format, as backups and archives hold them. */
export const SITE_BASELINE = 'SiteCarried';
export const PAGE_BASELINE = 'PageCarried';

const REVISIONS: CounterTable = { name: SITE_BASELINE, keys: ['siteKey'], counts: ['revision'] };
const IS_OUTDATED = '"revision" <> "settledRevision"';

/** Keeps a site's imports and typed counts in one order, until the transaction ends. */
export function lockBaseline(sql: SqlTransaction, siteKey: number): Promise<void> {
  return sql.add(REVISIONS, [[siteKey, 0]]);
}

/** Says that the imported part must be counted again, and takes the lock. */
export async function nextRevision(sql: SqlTransaction, siteKey: number): Promise<number> {
  await sql.add(REVISIONS, [[siteKey, 1]]);
  return selectTotal(sql, `SELECT "revision" FROM "${SITE_BASELINE}" WHERE "siteKey" = ?`, [siteKey]);
}

/** The keys of the sites whose imported part is not up to date. */
export function listOutdatedBaselines(db: SqlReader): Promise<number[]> {
  return selectNumbers(
    db,
    `SELECT "siteKey" FROM "${SITE_BASELINE}" WHERE ${IS_OUTDATED} AND "siteKey" IN (SELECT "key" FROM "Site")`,
  );
}

/** A site at one revision. A later import or undo raises it, and writes for the earlier one then do nothing. */
export type BaselineRevision = { siteKey: number; revision: number };

export async function findOutdatedRevision(db: SqlReader, siteKey: number): Promise<BaselineRevision | undefined> {
  const [revision] = await selectNumbers(
    db,
    `SELECT "revision" FROM "${SITE_BASELINE}" WHERE "siteKey" = ? AND ${IS_OUTDATED}`,
    [siteKey],
  );
  return revision === undefined ? undefined : { siteKey, revision };
}

export function countBaselinePages(db: SqlReader, siteKey: number): Promise<number> {
  return selectTotal(db, `SELECT COUNT(*) FROM "${PAGE_BASELINE}" WHERE "siteKey" = ?`, [siteKey]);
}

export type HashRange = [from: number, to: number];
export type PageTotals = [hash: number, views: number, visitors: number];

/** As stored. Counters read only the sum of the `start` and `imported` columns. */
export const baselineRow = z.object({
  startViews: z.number(),
  startVisitors: z.number(),
  importedViews: z.number(),
  importedVisitors: z.number(),
  undatedViews: z.number(),
  undatedVisitors: z.number().default(0),
  replacedViews: z.number(),
  replacedVisitors: z.number().default(0),
});
type BaselineRow = z.output<typeof baselineRow>;

export const IS_TYPED = '("startViews" > 0 OR "startVisitors" > 0)';
const NO_BASELINES: Baselines = { views: NO_BASELINE, visitors: NO_BASELINE };

export function toBaselines(row: BaselineRow): Baselines {
  const read = (name: 'Views' | 'Visitors'): Baseline => ({
    importedDays: row[`imported${name}`] - row[`undated${name}`] + row[`replaced${name}`],
    importedTotals: row[`undated${name}`],
    typed: row[`start${name}`],
    replacedTotals: row[`replaced${name}`],
  });
  return { views: read('Views'), visitors: read('Visitors') };
}

function toBaselineRow({ views, visitors }: Baselines): BaselineRow {
  return {
    startViews: views.typed,
    startVisitors: visitors.typed,
    importedViews: importedCount(views),
    importedVisitors: importedCount(visitors),
    undatedViews: views.importedTotals,
    undatedVisitors: visitors.importedTotals,
    replacedViews: views.replacedTotals,
    replacedVisitors: visitors.replacedTotals,
  };
}

export async function readSiteBaselines(db: SqlReader, siteKey: number): Promise<Baselines> {
  const [row] = await select(db, baselineRow, `SELECT * FROM "${SITE_BASELINE}" WHERE "siteKey" = ?`, [siteKey]);
  return row ? toBaselines(row) : NO_BASELINES;
}

/** Under the lock, which makes the row. */
export async function writeSiteBaselines(sql: SqlTransaction, siteKey: number, baselines: Baselines): Promise<void> {
  // Visitors of pages cannot be added up, so a site has none without dates.
  const { undatedVisitors, replacedVisitors, ...columns } = toBaselineRow(baselines);
  await updateRows(sql, SITE_BASELINE, { siteKey }, columns);
}

const pageBaselineRow = baselineRow.extend({ hash: z.number() });
const IN_RANGE = '"siteKey" = ? AND "hash" BETWEEN ? AND ?';

export async function readPageBaselines(db: SqlReader, siteKey: number, hash: number): Promise<Baselines> {
  const query = `SELECT * FROM "${PAGE_BASELINE}" WHERE "siteKey" = ? AND "hash" = ?`;
  const [row] = await select(db, baselineRow, query, [siteKey, hash]);
  return row ? toBaselines(row) : NO_BASELINES;
}

/** The pages within `hashes` that have a typed count. */
export async function readTypedPages(
  db: SqlReader,
  siteKey: number,
  hashes: HashRange,
): Promise<Map<number, Baselines>> {
  const query = `SELECT * FROM "${PAGE_BASELINE}" WHERE ${IN_RANGE} AND ${IS_TYPED}`;
  const rows = await select(db, pageBaselineRow, query, [siteKey, ...hashes]);
  return new Map(rows.map((row) => [row.hash, toBaselines(row)]));
}

/** Under the lock. Replaces all pages within `hashes`, and keeps no row for one that starts from nothing. */
export async function writePageBaselines(
  sql: SqlTransaction,
  siteKey: number,
  hashes: HashRange,
  pages: ReadonlyMap<number, Baselines>,
): Promise<void> {
  await sql.run(`DELETE FROM "${PAGE_BASELINE}" WHERE ${IN_RANGE}`, [siteKey, ...hashes]);
  const counts = baselineRow.keyof().options;
  const rows = [...pages].flatMap(([hash, baselines]) => {
    const row = toBaselineRow(baselines);
    return counts.some((name) => row[name] > 0) ? [[siteKey, hash, ...counts.map((name) => row[name])]] : [];
  });
  await insertRows(sql, { table: PAGE_BASELINE, columns: ['siteKey', 'hash', ...counts] }, rows);
}

/** Takes the lock too. */
async function isStillAt(sql: SqlTransaction, at: BaselineRevision): Promise<boolean> {
  return (await updateRows(sql, SITE_BASELINE, at, { revision: at.revision })) > 0;
}

/** Replaces the imported part of the pages within `hashes`. Resolves to whether the revision still stood. */
export async function writeImportedPages(
  sql: SqlTransaction,
  at: BaselineRevision,
  hashes: HashRange,
  imported: Record<'days' | 'totals', Iterable<PageTotals>>,
): Promise<boolean> {
  if (!(await isStillAt(sql, at))) return false;
  const typed = await readTypedPages(sql, at.siteKey, hashes);
  const [days, totals] = [sumByPage(imported.days), sumByPage(imported.totals)];
  const pages = new Map<number, Baselines>();
  for (const hash of new Set([...typed.keys(), ...days.keys(), ...totals.keys()])) {
    const before = typed.get(hash) ?? NO_BASELINES;
    const recounted = (metric: Metric): Baseline =>
      withImports(before[metric], days.get(hash)?.[metric] ?? 0, totals.get(hash)?.[metric] ?? 0);
    pages.set(hash, { views: recounted('views'), visitors: recounted('visitors') });
  }
  await writePageBaselines(sql, at.siteKey, hashes, pages);
  return true;
}

function sumByPage(pages: Iterable<PageTotals>): Map<number, Record<Metric, number>> {
  const sums = new Map<number, Record<Metric, number>>();
  for (const [hash, views, visitors] of pages) {
    const sum = sums.get(hash);
    sums.set(hash, { views: views + (sum?.views ?? 0), visitors: visitors + (sum?.visitors ?? 0) });
  }
  return sums;
}

/** Comes last, as it says that the site and its pages are up to date. */
export async function writeImportedSite(
  db: Database,
  at: BaselineRevision,
  views: Omit<Baseline, 'typed'>,
  importedVisitors: number,
): Promise<void> {
  const changes = {
    importedViews: importedCount(views),
    undatedViews: views.importedTotals,
    replacedViews: views.replacedTotals,
    importedVisitors,
    settledRevision: at.revision,
  };
  await db.transaction((sql) => updateRows(sql, SITE_BASELINE, at, changes));
}
