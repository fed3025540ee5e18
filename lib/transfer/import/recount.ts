/**
 * Brings visible counters and page names in line with the imports in force. There may be a million pages, so this
 * follows the switch in short steps. Each run works everything out afresh, and is repeated if a crash cuts it off.
 */
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Database } from '@/lib/db/database';
import { ROWS_PER_STEP, writeStep } from '@/lib/db/steps';
import { HASH_END } from '@/lib/sites/model/counters';
import { namePages } from '@/lib/sites/names/page-names';
import {
  countBaselinePages,
  findOutdatedRevision,
  writeImportedPages,
  writeImportedSite,
  type HashRange,
  type PageTotals,
} from '@/lib/sites/store/baselines';
import {
  readDaysInForce,
  readUndatedPages,
  scanDayPages,
  scanImportPaths,
  type DayInForce,
} from '@/lib/sites/store/imported-rows';
import { appliedImports, changeImport, type ImportRow } from '@/lib/sites/store/imports';
import { copyImportTitles } from '@/lib/sites/store/titles';
import { PageSums, UNDATED } from '@/lib/transfer/store/page-sums';
import type { DateSpan, ImportSummary } from './summary';

type Applied = Omit<ImportRow, 'summary'> & { summary: ImportSummary };

function areApart(a: DateSpan | null, b: DateSpan | null): boolean {
  return a !== null && b !== null && (a.to < b.from || b.to < a.from);
}

async function sumDatedPages(db: Database, days: readonly DayInForce[], sums: PageSums): Promise<void> {
  for (const day of days) {
    for await (const pages of scanDayPages(db, day)) {
      for (const totals of pages) sums.add(UNDATED, ...totals);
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
  hashes: HashRange,
): Promise<{ pages: PageTotals[]; siteViews: number }> {
  const taken = new Map<number, (DateSpan | null)[]>();
  const pages: PageTotals[] = [];
  let siteViews = 0;
  for (const { key, summary, countsForSite } of imports.toReversed()) {
    for (const { hash, views, visitors } of await readUndatedPages(db, key, hashes)) {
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
  for await (const paths of scanImportPaths(db, key)) await namePages(db, siteKey, paths);
  await copyImportTitles(db, siteKey, key);
  await db.transaction((sql) => changeImport(sql, key, { hasNamedPages: 1 }));
}

/** Hashes are spread evenly, so equal slices of their range hold about as many pages each. */
async function hashSlices(db: Database, siteKey: number, imports: readonly Applied[]): Promise<HashRange[]> {
  const known = await countBaselinePages(db, siteKey);
  const pages = known + Math.max(0, ...imports.map(({ summary }) => summary.pages));
  const count = Math.min(10_000, Math.ceil((pages + 1) / ROWS_PER_STEP));
  const width = Math.ceil(HASH_END / count);
  return Array.from({ length: count }, (_, index) => [index * width, (index + 1) * width - 1]);
}

export async function recountBaseline(db: Database, siteKey: number): Promise<void> {
  const due = await findOutdatedRevision(db, siteKey);
  if (!due) return;
  const imports = (await appliedImports(db, siteKey)).map((row): Applied => ({
    ...row,
    summary: JSON.parse(row.summary ?? '{}'),
  }));
  const days = await readDaysInForce(db, siteKey);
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
      const pages = [...sums.undated(...slice)];
      const isWritten = await writeStep(db, (sql) => writeImportedPages(sql, due, slice, pages));
      // A later import or undo has raised the revision, and its own run takes over.
      if (!isWritten) return;
    }
  } finally {
    sums.close();
  }
  for (const applied of imports) if (!applied.hasNamedPages) await nameImportedPages(db, applied);
  const visitors = days.reduce((most, day) => Math.max(most, day.visitors), 0);
  await writeImportedSite(db, due, siteViews, visitors);
}
