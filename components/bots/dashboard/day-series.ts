/** Turns a bot's days into what the charts draw. */
import { useTranslations } from 'next-intl';
import { dayPoint, type ChartPoint, type Series } from '@/components/charts/series';
import { useFormat } from '@/components/i18n/format';
import type { BotDashboardData, ComparedData } from '@/lib/bots/dashboard/data';
import type { BotDay } from '@/lib/bots/model/shapes';
import type { UnusualDay } from '@/lib/bots/queries/unusual-days';
import { isExact, readMetric, type Metric } from './metrics';

/** A value that may be unknown, and how far off it may be either way. */
export type Estimate = { value: number | null; margin: number } | null;

const LOSS_CAUSES: readonly string[] = ['lost_data', 'wrong_key', 'store_down'];

/** The day fell because of the counting, and says nothing about the bot's users. */
export function isLoss({ causes, departures }: UnusualDay): boolean {
  return (
    causes.some(({ code }) => LOSS_CAUSES.includes(code)) && departures.every(({ direction }) => direction === 'down')
  );
}

/** Losses and a changed secret are marked on every chart. */
export function useDayPoints(
  { days, stats, unusualDays }: BotDashboardData,
  { markUnusual = false } = {},
): ChartPoint[] {
  const t = useTranslations('bots');
  const format = useFormat();
  const findings = new Map(unusualDays.map((day) => [day.date, day]));
  return days.map(({ date, notes: incidents }) => {
    const finding = findings.get(date);
    const hasCause = (code: string): boolean => finding?.causes.some((cause) => cause.code === code) ?? false;
    const losses = [
      incidents.includes('gap') && t('incidents.gap.mark'),
      hasCause('wrong_key') && t('incidents.old_key.mark'),
      hasCause('store_down') && t('diagnosis.storeDownMark'),
    ].filter((text) => text !== false);
    const marks = [
      markUnusual && !!finding && !isLoss(finding) && t('diagnosis.mark'),
      incidents.includes('secret_changed') && t('incidents.secret_changed.mark'),
    ].filter((text) => text !== false);
    return { ...dayPoint(date, format), ...(date === stats.today && { unfinished: true }), marks, losses };
  });
}

/** A value for each day. Days before the first event have none, as a zero would say that nobody came. */
export function measuredValues<Value>(
  { stats: { firstEventOn } }: BotDashboardData,
  days: readonly BotDay[],
  read: (day: BotDay) => Value,
): (Value | null)[] {
  return days.map((day) => (firstEventOn && day.date < firstEventOn ? null : read(day)));
}

/** Values with their error band, which stays between 0 and `ceiling`. */
export function estimated(readings: Estimate[], ceiling = Infinity): Omit<Series, 'name'> {
  const shifted = (side: number): Series['values'] =>
    readings.map((each) =>
      each?.value == null ? null : Math.min(ceiling, Math.max(0, each.value + side * each.margin)),
    );
  return { values: shifted(0), approximate: true, band: { low: shifted(-1), high: shifted(1) } };
}

/** A metric's days, with its error band, and the period before where that is laid over it. */
export function useMetricSeries(data: BotDashboardData & ComparedData): (metric: Metric) => Omit<Series, 'name'> {
  const format = useFormat();
  const { days, overlay } = data;
  return (metric) => {
    const readings = measuredValues(data, days, (day) => readMetric(day, metric));
    const drawn = estimated(readings, metric === 'retention' ? 1 : Infinity);
    const previous = overlay && {
      values: measuredValues(data, overlay, (day) => readMetric(day, metric)?.value ?? null),
      titles: overlay.map(({ date }) => format.day(date, 'full')),
    };
    return { ...(isExact(metric) ? { values: drawn.values } : drawn), ...(previous && { previous }) };
  };
}
