/** Turns a bot's days into what the charts draw. */
import { useTranslations } from 'next-intl';
import { dayPoint, type ChartPoint, type Series } from '@/components/charts/series';
import { useFormat } from '@/components/i18n/format';
import type { BotDashboardData } from '@/lib/bots/dashboard/data';

/** A value that may be unknown, and how far off it may be either way. */
export type Estimate = { value: number | null; margin: number } | null;

/** Gaps and a changed secret are marked on every chart. */
export function useDayPoints(
  { days, stats, unusualDays }: BotDashboardData,
  { markUnusual = false } = {},
): ChartPoint[] {
  const t = useTranslations('bots');
  const format = useFormat();
  const unusual = new Set(markUnusual ? unusualDays.map(({ date }) => date) : []);
  return days.map(({ date, notes }) => {
    const marks = notes.map((note) => t(`notes.${note}.mark`));
    if (unusual.has(date)) marks.unshift(t('diagnosis.mark'));
    return { ...dayPoint(date, format), ...(date === stats.today && { unfinished: true }), marks };
  });
}

/** Values with their error band, which stays between 0 and `ceiling`. */
export function estimated(readings: Estimate[], ceiling = Infinity): Omit<Series, 'name'> {
  const shifted = (side: number): Series['values'] =>
    readings.map((each) =>
      each?.value == null ? null : Math.min(ceiling, Math.max(0, each.value + side * each.margin)),
    );
  return { values: shifted(0), approximate: true, band: { low: shifted(-1), high: shifted(1) } };
}
