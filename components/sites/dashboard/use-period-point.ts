import { useTranslations } from 'next-intl';
import { dayPoint, type ChartPoint } from '@/components/charts/series';
import { useFormat } from '@/components/i18n/format';
import { monthOf, monthRange, parseDay } from '@/lib/common/calendar';
import type { Interval } from '@/lib/sites/model/shapes';

interface Period {
  from: string;
  to: string;
  startsAt?: number | null;
}

/** Names a trend's hours, days, weeks or months. */
export function usePeriodPoint(
  interval: Interval,
  timeZone: string,
): (period: Period) => ChartPoint & { partial?: string } {
  const t = useTranslations('site.trend');
  const format = useFormat();
  const clock = new Intl.DateTimeFormat('en-GB', { hour: '2-digit', minute: '2-digit', hourCycle: 'h23', timeZone });
  return ({ from, to, startsAt }) => {
    const dates = { from, to };
    if (startsAt != null) {
      const time = clock.format(startsAt);
      return { label: time, title: `${format.day(from, 'full')} ${time}`, dates };
    }
    if (interval === 'day') return dayPoint(from, format);
    const [first, last] = [parseDay(from) ?? 0, parseDay(to) ?? 0];
    const title = format.days(from, to);
    if (interval === 'week')
      return {
        label: format.day(from, 'short'),
        title,
        dates,
        partial: last - first < 6 ? t('partOfWeek') : undefined,
      };
    const month = monthRange(monthOf(first));
    const label = format.month(from);
    return month.from === first && month.to === last
      ? { label, title: label, dates }
      : { label, title, dates, partial: t('partOfMonth') };
  };
}
