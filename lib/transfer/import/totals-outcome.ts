/** What an import does to totals without dates and typed counts, worked out before it is applied. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { sum } from '@/lib/common/lists';
import type { SqlReader, SqlTransaction } from '@/lib/db/database';
import { withImports } from '@/lib/sites/model/baseline';
import { lockBaseline, readTypedPages, type HashRange } from '@/lib/sites/store/baselines';
import { readEndDays } from '@/lib/sites/store/counters';
import { readDaysInForce, readOfferedDays } from '@/lib/sites/store/imported-rows';
import { appliedImports, type ImportRow } from '@/lib/sites/store/imports';
import { readPageStarts, readSiteStart } from '@/lib/sites/store/starting-counts';
import { mayRepeat } from './may-repeat';
import type { FileSummary } from './summary';
import {
  hashSlices,
  importsWithTotals,
  totalsInForce,
  withSummary,
  type Applied,
  type PageTotal,
} from './totals-in-force';
import { LISTED_FILES, type TotalsOutcome } from './totals-summary';

type SiteShare = Pick<ImportRow, 'countsForSite' | 'isReplaced'>;

/** Page totals belong in the site's views, unless those are there already as days of the same export. */
async function belongsToSite(db: SqlReader, siteKey: number, { days, kind }: FileSummary): Promise<boolean> {
  if (days) return false;
  return kind !== 'plausible-dashboard' || (await readEndDays(db, siteKey, 'imported')).length === 0;
}

/** Whether a file's totals add to the site's views. `addToSite` adds them on top of a typed count too. */
export async function siteShareOf(
  sql: SqlTransaction,
  siteKey: number,
  summary: FileSummary,
  addToSite: boolean | undefined,
): Promise<SiteShare> {
  if (addToSite !== undefined) return { countsForSite: Number(addToSite), isReplaced: 0 };
  if (!(await belongsToSite(sql, siteKey, summary))) return { countsForSite: 0, isReplaced: 0 };
  await lockBaseline(sql, siteKey);
  const isTyped = (await readSiteStart(sql, siteKey)).views > 0;
  return { countsForSite: Number(!isTyped), isReplaced: Number(isTyped) };
}

/** A choice that only repeats the preview's changes nothing, so totals that a typed count replaces can come back. */
export function changedSiteShare(preview: ImportRow, addToSite: boolean | undefined): Partial<SiteShare> {
  if (addToSite === undefined || Number(addToSite) === preview.countsForSite) return {};
  return { countsForSite: Number(addToSite), isReplaced: 0 };
}

/** The imports whose totals count, without and with the one on offer, and the days in force with it. */
async function importsAround(
  db: SqlReader,
  row: ImportRow,
  offered: Applied,
): Promise<{ before: Applied[]; after: Applied[]; daysAfter: { day: number; importKey: number }[] }> {
  const imports = (await appliedImports(db, offered.siteKey)).map(withSummary);
  const days = await readDaysInForce(db, offered.siteKey);
  const offeredDays = await readOfferedDays(db, row);
  const taken = new Set(offeredDays.filter(({ isCounted }) => !isCounted).map(({ day }) => day));
  const daysAfter = [
    ...days.filter(({ day }) => !taken.has(day)),
    ...[...taken].map((day) => ({ day, importKey: offered.key })),
  ];
  return {
    before: importsWithTotals(imports, days),
    after: importsWithTotals([...imports, offered], daysAfter),
    daysAfter,
  };
}

async function countTypedPages(
  db: SqlReader,
  siteKey: number,
  hashes: HashRange,
  totals: PageTotal[],
): Promise<number> {
  const typed = await readTypedPages(db, siteKey, hashes);
  return totals.filter(({ hash, views }) => {
    const page = typed.get(hash);
    return page && withImports(page.views, 0, views).replacedTotals > 0;
  }).length;
}

/** It reads every total of the site, so it is kept out of transactions. */
export async function totalsOutcomeOf(
  db: SqlReader,
  row: ImportRow,
  summary: FileSummary,
): Promise<TotalsOutcome | undefined> {
  const offered = { ...row, summary, position: Infinity };
  const { before, after, daysAfter } = await importsAround(db, row, offered);
  const hasTotals = after.some(({ key }) => key === row.key);
  const typedViews = (await readSiteStart(db, row.siteKey)).views;
  const withTotals = after.filter(({ key }) => key !== row.key);
  const repeats = mayRepeat(offered, { withTotals, days: daysAfter, typedViews });

  const counts = { replacedPages: 0, replacedViews: 0, replacedSiteViews: 0, newViews: 0, typedPages: 0 };
  const files = new Set<string>();
  const idOf = ({ source, hash }: PageTotal): string => `${source.key}:${hash}`;
  const viewsOf = (totals: PageTotal[]): number => sum(totals, ({ views }) => views);
  const changesTotals = hasTotals || before.length !== after.length;
  const mayMeetAny = changesTotals && (before.length > 0 || (await readPageStarts(db, row.siteKey)).length > 0);
  for (const slice of mayMeetAny ? await hashSlices(db, row.siteKey, after) : []) {
    const totals = await totalsInForce(db, after, slice);
    const kept = new Set(totals.map(idOf));
    const replaced = (await totalsInForce(db, before, slice)).filter((total) => !kept.has(idOf(total)));
    const pages = new Set(replaced.map(({ hash }) => hash));
    const own = totals.filter(({ source }) => source.key === row.key);
    counts.replacedPages += pages.size;
    counts.replacedViews += viewsOf(replaced);
    counts.replacedSiteViews += viewsOf(replaced.filter(({ source }) => source.countsForSite));
    counts.newViews += viewsOf(own.filter(({ hash }) => pages.has(hash)));
    counts.typedPages += await countTypedPages(db, row.siteKey, slice, own);
    for (const { source } of replaced) files.add(source.fileName);
    await nextTurn();
  }
  const typedSiteViews = hasTotals && !summary.days ? typedViews : 0;
  if (!counts.replacedPages && !counts.typedPages && !typedSiteViews && !repeats.length) return undefined;
  const replacedFiles = [...files].sort().slice(0, LISTED_FILES);
  return { ...counts, replacedFiles, typedSiteViews, ...(repeats.length > 0 && { mayRepeat: repeats }) };
}
