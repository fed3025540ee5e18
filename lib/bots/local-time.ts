import { dayNumber } from '@/lib/protocol/day';
import { LRUCache } from 'lru-cache';
import { MS_PER_QUARTER_HOUR } from '@/lib/common/clock';
import type { Bot } from './model/bot';

export interface ClockTime {
  day: number;
  /** As the clock on the wall shows it: 0 to 23. Sites use `localTime`, which counts hours since the day began. */
  hour: number;
}

/** Events arrive out of order and Intl is slow, so each zone remembers its recent quarter hours. */
const zones = new LRUCache<string, LRUCache<number, ClockTime>>({
  max: 100,
  memoMethod(timeZone) {
    const hours = new Intl.DateTimeFormat('en-US', { timeZone, hour: 'numeric', hourCycle: 'h23' });
    return new LRUCache<number, ClockTime>({
      max: 1_000,
      memoMethod(quarter) {
        const time = quarter * MS_PER_QUARTER_HOUR;
        return { day: dayNumber(time, timeZone), hour: Number(hours.format(time)) };
      },
    });
  },
});

export function clockTime({ timeZone }: Pick<Bot, 'timeZone'>, time: number): ClockTime {
  return zones.memo(timeZone).memo(Math.floor(time / MS_PER_QUARTER_HOUR));
}

export function botDay(bot: Pick<Bot, 'timeZone'>, time: number): number {
  return clockTime(bot, time).day;
}
