/** Turns a bot's days into what the charts draw. */
import { useTranslations } from 'next-intl';
import { dayPoint, type ChartPoint, type Series } from '@/components/charts/series';
import { useFormat } from '@/components/i18n/format';
import type { BotDay } from '@/lib/bots/queries/shapes';
import type { BotDashboardData } from './dashboard-data';

/** A value that may be unknown, and how far off it may be either way. */
export type Reading = { value: number | null; margin: number } | null;

/** A chart's days, and what its legend calls the marked ones. Gaps and a changed secret are marked on every chart. */
export function useDayAxis(
  { days, stats, unusualDays }: BotDashboardData,
  { markUnusual = false } = {},
): { points: ChartPoint[]; marksLabel: string } {
  const t = useTranslations('bots');
  const format = useFormat();
  const unusual = new Set(markUnusual ? unusualDays.map(({ date }) => date) : []);
  const marksOf = ({ date, notes }: BotDay): string[] => [
    ...(unusual.has(date) ? [t('diagnosis.mark')] : []),
    ...notes.map((note) => t(`notes.${note}.mark`)),
  ];
  const points = days.map((day) => {
    const { date } = day;
    const mark = marksOf(day).join(' · ');
    return { ...dayPoint(date, format), ...(date === stats.today && { unfinished: true }), ...(mark && { mark }) };
  });
  return { points, marksLabel: [...new Set(days.flatMap(marksOf))].join(' · ') };
}

/** Values with their error band, which stays between 0 and `ceiling`. */
export function estimated(readings: Reading[], ceiling = Infinity): Omit<Series, 'name'> {
  const shifted = (side: number): Series['values'] =>
    readings.map((each) =>
      each?.value == null ? null : Math.min(ceiling, Math.max(0, each.value + side * each.margin)),
    );
  return { values: shifted(0), approximate: true, band: { low: shifted(-1), high: shifted(1) } };
}
