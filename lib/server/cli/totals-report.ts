import type { Repeatable, TotalsOutcome } from '@/lib/transfer/import/totals-summary';

const REPEATS: Record<Repeatable, string> = {
  typed: 'The days add to the site’s typed starting count. If that holds the same views, they count twice.',
  totals: 'The days add to the totals of an earlier import. If those are the same views, they count twice.',
  days: 'The totals add to the site’s imported days. If those are the same views, use --pages-only.',
};

/** Lines on the earlier totals that an import replaces, the typed counts that replace its own, and what it may count twice. */
export function describeTotals(totals: TotalsOutcome | undefined, addToSite: boolean): string[] {
  if (!totals) return [];
  const { replacedPages, replacedViews, replacedSiteViews, replacedFiles, newViews, typedPages, typedSiteViews } =
    totals;
  const lines = [
    replacedPages > 0 &&
      `Page totals replaced: ${replacedPages}, from ${replacedFiles.join(', ')}. Their ${replacedViews} views become ${newViews}.`,
    replacedSiteViews > 0 &&
      !addToSite &&
      `Views that leave the site’s all-time count with them: ${replacedSiteViews}.`,
    typedPages > 0 && `Pages whose typed starting count is used in place of their total: ${typedPages}.`,
    typedSiteViews > 0 &&
      (addToSite
        ? `The totals count on top of the site’s typed starting count, ${typedSiteViews}.`
        : `The site’s typed starting count, ${typedSiteViews}, is used in place of the totals.`),
    ...(totals.mayRepeat ?? []).map((what) => (what !== 'days' || addToSite) && REPEATS[what]),
  ];
  return lines.filter((line) => line !== false);
}
