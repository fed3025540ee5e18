import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useFormat } from '@/components/i18n/format';
import { parseDay } from '@/lib/common/calendar';
import type { SiteDashboardData } from '@/lib/sites/dashboard/data';
import type { Totals } from '@/lib/sites/model/shapes';

/** A leap day in a year is not worth a sentence; one day more in a month is. */
const NOTABLE_DIFFERENCE = 0.02;

const daysIn = ({ from, to }: Totals): number => (parseDay(to) ?? 0) - (parseDay(from) ?? 0) + 1;

/** What the headline's changes are against, and what makes that unfair. */
export function ComparisonNote({ data: { headline, status, context } }: { data: SiteDashboardData }): ReactNode {
  const t = useTranslations('site.comparison');
  const format = useFormat();
  const { current, previous, previousIsCut } = headline;
  const firstDate = status.firstDate ?? current.from;
  const [now, before] = [daysIn(current), daysIn(previous)];
  const sentences =
    firstDate > previous.to
      ? [t('none', { date: format.day(firstDate) })]
      : [
          t(previousIsCut ? 'soFar' : 'against', { dates: format.days(previous.from, previous.to) }),
          Math.abs(now - before) > now * NOTABLE_DIFFERENCE && t('lengths', { now, before }),
          firstDate > previous.from && t('lateStart', { date: format.day(firstDate) }),
        ];
  const filtersImports = context.filter && current.importedDays + previous.importedDays > 0;
  return [...sentences, filtersImports && t('imports')].filter(Boolean).join(' ');
}
