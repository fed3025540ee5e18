/** Days and counts without dates add up in the site's counter, and only the owner knows whether they are the same views. */
import { formatDay } from '@/lib/common/calendar';
import { areApart, type Applied } from './totals-in-force';
import type { Repeatable } from './totals-summary';

interface SiteAfter {
  /** The other imports whose totals count. */
  withTotals: readonly Applied[];
  days: readonly { day: number; importKey: number }[];
  typedViews: number;
}

/** What the site has that may hold the views of the import on offer. */
export function mayRepeat({ key, summary }: Applied, site: SiteAfter): Repeatable[] {
  const { period } = summary;
  if (!summary.days) {
    const isInPeriod = (date: string): boolean => !areApart(period, { from: date, to: date });
    return site.days.some(({ day }) => isInPeriod(formatDay(day))) ? ['days'] : [];
  }
  if (!site.days.some(({ importKey }) => importKey === key)) return [];
  const meetsTotals = site.withTotals.some((other) => other.countsForSite && !areApart(period, other.summary.period));
  return [...(site.typedViews ? (['typed'] as const) : []), ...(meetsTotals ? (['totals'] as const) : [])];
}
