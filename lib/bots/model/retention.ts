import { dayStart, monthOf, monthRange } from '@/lib/common/calendar';
import { MS_PER_HOUR } from '@/lib/common/clock';
import { cachedDayStart, localDay } from '@/lib/common/local-time';
import { MS_PER_DAY } from '@/lib/protocol/day';
import type { Bot } from './bot';
import type { SketchRef } from './sketch-ref';

/** How long an event is known to have been counted. Telegram retries for half of it. */
export const MARK_LIFETIME_MS = 48 * MS_PER_HOUR;

export function dayExpiry(bot: Bot, day: number): number {
  return cachedDayStart(day + 1, bot.timeZone) + bot.retentionDays * MS_PER_DAY;
}

export function sketchExpiry(bot: Bot, { span, period }: SketchRef): number {
  if (span === 'day') return dayExpiry(bot, period);
  return dayStart(monthRange(period + 1 + bot.retentionMonths).from, bot.timeZone);
}

/** The first day and the first month whose sketches are still kept. */
export type Horizon = Record<SketchRef['span'], number>;

export function horizonOf(bot: Bot, now: number): Horizon {
  return {
    day: Math.max(bot.keptFromDay, localDay(bot, now - bot.retentionDays * MS_PER_DAY)),
    month: Math.max(bot.keptFromMonth, monthOf(localDay(bot, now)) - bot.retentionMonths),
  };
}

/** The first month of which anything is kept: its own sketch, or that of one of its days. */
export function firstMonthInUse({ day, month }: Horizon): number {
  return Math.min(month, monthOf(day));
}

/** Imported users who were last seen before this month are beyond the retention. An earlier, shorter one has no say. */
export function firstImportedMonth(bot: Bot, now: number): number {
  return firstMonthInUse(horizonOf({ ...bot, keptFromDay: 0, keptFromMonth: 0 }, now));
}

export function isKept({ span, period }: SketchRef, horizon: Horizon): boolean {
  return period >= horizon[span];
}
