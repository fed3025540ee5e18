import type { TotalsOutcome } from '@/lib/transfer/import/totals-summary';

/** Lines on the earlier totals that an import replaces, and the typed counts that replace its own. */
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
  ];
  return lines.filter((line) => line !== false);
}
