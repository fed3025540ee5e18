/** Which of the imported totals without dates count, where several imports have one for a page. */
import type { SqlReader } from '@/lib/db/database';
import { ROWS_PER_STEP } from '@/lib/db/steps';
import { HASH_END } from '@/lib/sites/model/counters';
import { countBaselinePages, type HashRange } from '@/lib/sites/store/baselines';
import { readUndatedPages } from '@/lib/sites/store/imported-rows';
import type { ImportRow } from '@/lib/sites/store/imports';
import type { DateSpan, FileSummary } from './summary';

export type Applied = Omit<ImportRow, 'summary'> & { summary: FileSummary };

export function withSummary(row: ImportRow): Applied {
  return { ...row, summary: JSON.parse(row.summary ?? '{}') };
}

/** Whether its totals add to the site's views, or would but for a typed count. */
export function isForSite({ countsForSite, isReplaced }: Applied): boolean {
  return countsForSite === 1 || isReplaced === 1;
}

/** Plausible's `pages.csv` and `visitors.csv` tell of the same views, and may be imported in either order. */
function isCoveredByLaterDays({ summary, position }: Applied, withDays: readonly Applied[]): boolean {
  return (
    summary.kind === 'plausible-dashboard' &&
    withDays.some((other) => other.position > position && other.summary.kind.startsWith('plausible'))
  );
}

/** `days` are those in force. Page totals that came with days describe those days, and lapse with the last of them. */
export function importsWithTotals(imports: readonly Applied[], days: readonly { importKey: number }[]): Applied[] {
  const withDays = imports.filter(({ key }) => days.some(({ importKey }) => importKey === key));
  return imports
    .filter((applied) => applied.summary.undatedViews && (!applied.summary.days || withDays.includes(applied)))
    .map((applied) =>
      isCoveredByLaterDays(applied, withDays) ? { ...applied, countsForSite: 0, isReplaced: 0 } : applied,
    );
}

export function areApart(a: DateSpan | null, b: DateSpan | null): boolean {
  return a !== null && b !== null && (a.to < b.from || b.to < a.from);
}

export interface PageTotal {
  source: Applied;
  hash: number;
  views: number;
  visitors: number;
}

/** A later total for a page replaces an earlier one, unless the two state periods that do not meet. */
export async function totalsInForce(
  db: SqlReader,
  imports: readonly Applied[],
  hashes: HashRange,
): Promise<PageTotal[]> {
  const taken = new Map<number, (DateSpan | null)[]>();
  const totals: PageTotal[] = [];
  for (const source of imports.toReversed()) {
    for (const page of await readUndatedPages(db, source.key, hashes)) {
      const later = taken.get(page.hash) ?? [];
      if (!later.every((period) => areApart(period, source.summary.period))) continue;
      taken.set(page.hash, [...later, source.summary.period]);
      totals.push({ source, ...page });
    }
  }
  return totals;
}

/** Hashes are spread evenly, so equal slices of their range hold about as many pages each. */
export async function hashSlices(db: SqlReader, siteKey: number, imports: readonly Applied[]): Promise<HashRange[]> {
  const known = await countBaselinePages(db, siteKey);
  const pages = known + Math.max(0, ...imports.map(({ summary }) => summary.pages));
  const count = Math.min(10_000, Math.ceil((pages + 1) / ROWS_PER_STEP));
  const width = Math.ceil(HASH_END / count);
  return Array.from({ length: count }, (_, index) => [index * width, (index + 1) * width - 1]);
}
