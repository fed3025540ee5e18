import { useLocale, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Notice } from '@/components/ui/notice';
import type { TotalsOutcome } from '@/lib/transfer/import/totals-summary';

interface TotalsRemarksProps {
  totals: TotalsOutcome | undefined;
  addToSite: boolean;
}

/** The earlier totals that an import replaces, the typed counts that replace its own, and what it may count twice. */
export function TotalsRemarks({ totals, addToSite }: TotalsRemarksProps): ReactNode {
  const t = useTranslations('startingCounts.import');
  const separator = useLocale() === 'en' ? ', ' : '、';
  if (!totals) return null;
  const { replacedFiles, mayRepeat = [], ...counts } = totals;
  const repeats = mayRepeat.filter((what) => what !== 'days' || addToSite);
  if (!repeats.length && !counts.replacedPages && !counts.typedPages && !counts.typedSiteViews) return null;
  return (
    <Notice tone="warning">
      {counts.replacedPages > 0 && (
        <p className="wrap-anywhere">{t('replaces', { ...counts, files: replacedFiles.join(separator) })}</p>
      )}
      {counts.replacedSiteViews > 0 && !addToSite && <p>{t('leavesSite', counts)}</p>}
      {counts.typedPages > 0 && <p>{t('typedPages', counts)}</p>}
      {counts.typedSiteViews > 0 && <p>{t(addToSite ? 'addsToTyped' : 'typedSite', counts)}</p>}
      {repeats.map((what) => (
        <p key={what}>{t(`mayRepeat.${what}`)}</p>
      ))}
    </Notice>
  );
}
