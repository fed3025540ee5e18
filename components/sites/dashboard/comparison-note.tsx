import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import type { SiteDashboardData } from '@/lib/sites/dashboard/data';
import { countDates } from '@/lib/sites/model/spans';

/** A leap day in a year is not worth a sentence; one day more in a month is. */
const NOTABLE_DIFFERENCE = 0.02;

/** What the headline's changes are against, and what makes that unfair. */
export function ComparisonNote({ data: { headline, status, context } }: { data: SiteDashboardData }): ReactNode {
  const t = useTranslations('site.comparison');
  const format = useFormat();
  const { current, previous, previousIsCut } = headline;
  const firstDate = status.firstDate ?? current.from;
  const [now, before] = [countDates(current), countDates(previous)];
  const sentences =
    firstDate > previous.to
      ? [t('none', { date: format.day(firstDate) })]
      : [
          t(previousIsCut ? 'soFar' : 'against', { dates: format.days(previous.from, previous.to) }),
          Math.abs(now - before) > now * NOTABLE_DIFFERENCE && t('lengths', { now, before }),
          firstDate > previous.from && t('lateStart', { date: format.day(firstDate) }),
          previous.missingDays > 0 && t('gapBefore', { count: previous.missingDays }),
          current.basis === 'distinct' && previous.basis !== 'distinct' && t('inVisitorDays'),
        ];
  const filtersImports = context.filter && current.importedDays + previous.importedDays > 0;
  return [
    current.missingDays > 0 && t('gap', { count: current.missingDays }),
    ...sentences,
    filtersImports && t('imports'),
  ]
    .filter(Boolean)
    .join(' ');
}
