/**
 * Brings visible counters and page names in line with the imports in force. There may be a million pages, so this
 * follows the switch in short steps. Each run works everything out afresh, and is repeated if a crash cuts it off.
 */
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { CounterTable, Database } from '@/lib/db/database';
import { tableNamed } from '@/lib/db/tables';
import { BATCH_ROWS, paced, writeStep } from '@/lib/transfer/pacing';
import { readRows } from '@/lib/transfer/table-rows';
import { namePages } from '@/lib/sites/names/page-names';
import { PageSums, UNDATED } from './page-sums';
import { appliedImports, type ImportRow } from './records';
import type { DateSpan, ImportSummary } from './summary';

const HASHES = 2 ** 32;
const CARRIED: CounterTable = {
  name: 'PageCarried',
  keys: ['siteKey', 'hash'],
  counts: ['importedViews', 'importedVisitors'],
};

type Applied = Omit<ImportRow, 'summary'> & { summary: ImportSummary };
type PageCounts = [hash: number, views: number, visitors: number];
interface DayInForce {
  day: number;
  importKey: number;
  views: number;
  visitors: number;
}

function areApart(a: DateSpan | null, b: DateSpan | null): boolean {
  return a !== null && b !== null && (a.to < b.from || b.to < a.from);
}

async function sumDatedPages(db: Database, days: readonly DayInForce[], sums: PageSums): Promise<void> {
  for (const { importKey, day } of days) {
    for await (const rows of readRows(db, tableNamed('ImportPageDay'), { importKey, day })) {
      for (const { hash, views, visitors } of rows) sums.add(UNDATED, Number(hash), Number(views), Number(visitors));
      await nextTurn();
    }
  }
}

/** Plausible's `pages.csv` and `visitors.csv` tell of the same views, and may be imported in either order. */
function isCoveredByLaterDays({ summary, position }: Applied, withDays: readonly Applied[]): boolean {
  return (
    summary.kind === 'plausible-dashboard' &&
    withDays.some((other) => other.position > position && other.summary.kind.startsWith('plausible'))
  );
}

/** A later total for a page replaces an earlier one, unless the two state periods that do not meet. */
async function undatedTotals(
  db: Database,
  imports: readonly Applied[],
  [from, to]: [number, number],
): Promise<{ pages: PageCounts[]; siteViews: number }> {
  const taken = new Map<number, (DateSpan | null)[]>();
  const pages: PageCounts[] = [];
  let siteViews = 0;
  for (const { key, summary, countsForSite } of imports.toReversed()) {
    const rows = await db.query<{ hash: number; views: number; visitors: number }>(
      `SELECT "hash", "views", "visitors" FROM "ImportPage"
       WHERE "importKey" = ? AND "hash" BETWEEN ? AND ? AND "views" IS NOT NULL`,
      [key, from, to],
    );
    for (const { hash, views, visitors } of rows) {
      const later = taken.get(hash) ?? [];
      if (!later.every((period) => areApart(period, summary.period))) continue;
      taken.set(hash, [...later, summary.period]);
      pages.push([hash, views, visitors]);
      if (countsForSite) siteViews += views;
    }
  }
  return { pages, siteViews };
}

async function nameImportedPages(db: Database, { key, siteKey }: Applied): Promise<void> {
  for await (const rows of readRows(db, tableNamed('ImportPage'), { importKey: key })) {
    const paths = rows.map(({ path }) => String(path));
    await paced(db, () => namePages(db, siteKey, paths));
  }
  await db.transaction((sql) => sql.run('UPDATE "Import" SET "hasNamedPages" = 1 WHERE "key" = ?', [key]));
}

/** Hashes are spread evenly, so equal slices of their range hold about as many pages each. */
async function hashSlices(db: Database, siteKey: number, imports: readonly Applied[]): Promise<[number, number][]> {
  const [known] = await db.query<{ pages: number }>(
    'SELECT COUNT(*) AS "pages" FROM "PageCarried" WHERE "siteKey" = ?',
    [siteKey],
  );
  const pages = (known?.pages ?? 0) + Math.max(0, ...imports.map(({ summary }) => summary.pages));
  const count = Math.min(10_000, Math.ceil((pages + 1) / BATCH_ROWS));
  const width = Math.ceil(HASHES / count);
  return Array.from({ length: count }, (_, index) => [index * width, (index + 1) * width - 1]);
}

export async function settle(db: Database, siteKey: number): Promise<void> {
  const [due] = await db.query<{ revision: number }>(
    'SELECT "revision" FROM "SiteCarried" WHERE "siteKey" = ? AND "revision" <> "settledRevision"',
    [siteKey],
  );
  if (!due) return;
  // A later import or undo raises the revision, and its own run then takes over.
  const isCurrent = `WHERE "siteKey" = ? AND "revision" = ?`;
  const current = [siteKey, due.revision];
  const imports = (await appliedImports(db, siteKey)).map((row): Applied => ({
    ...row,
    summary: JSON.parse(row.summary ?? '{}'),
  }));
  const days = await db.query<DayInForce>('SELECT * FROM "ImportedDay" WHERE "siteKey" = ?', [siteKey]);
  const withDays = imports.filter(({ key }) => days.some(({ importKey }) => importKey === key));
  // Page totals that came with days describe those days, and lapse with the last of them.
  const withTotals = imports
    .filter((applied) => applied.summary.undatedViews && (!applied.summary.days || withDays.includes(applied)))
    .map((applied) => (isCoveredByLaterDays(applied, withDays) ? { ...applied, countsForSite: 0 } : applied));

  let siteViews = days.reduce((sum, { views }) => sum + views, 0);
  const sums = new PageSums();
  try {
    await sumDatedPages(db, days, sums);
    for (const slice of await hashSlices(db, siteKey, imports)) {
      const undated = await undatedTotals(db, withTotals, slice);
      siteViews += undated.siteViews;
      for (const counts of undated.pages) sums.add(UNDATED, ...counts);
      const rows = [...sums.undated(...slice)].map((counts) => [siteKey, ...counts]);
      const isWritten = await writeStep(db, async (sql) => {
        if (!(await sql.run(`UPDATE "SiteCarried" SET "revision" = "revision" ${isCurrent}`, current))) return false;
        const inSlice = 'WHERE "siteKey" = ? AND "hash" BETWEEN ? AND ?';
        const where = [siteKey, ...slice];
        await sql.run(`DELETE FROM "PageCarried" ${inSlice} AND "startViews" = 0 AND "startVisitors" = 0`, where);
        await sql.run(`UPDATE "PageCarried" SET "importedViews" = 0, "importedVisitors" = 0 ${inSlice}`, where);
        await sql.add(CARRIED, rows);
        return true;
      });
      if (!isWritten) return;
    }
  } finally {
    sums.close();
  }
  for (const applied of imports) if (!applied.hasNamedPages) await nameImportedPages(db, applied);
  const visitors = days.reduce((most, day) => Math.max(most, day.visitors), 0);
  await db.transaction((sql) =>
    sql.run(
      `UPDATE "SiteCarried" SET "importedViews" = ?, "importedVisitors" = ?, "settledRevision" = "revision" ${isCurrent}`,
      [siteViews, visitors, ...current],
    ),
  );
}
