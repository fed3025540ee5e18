import type { Bot } from '@/lib/bots/model/bot';
import { requireStoredBot } from '@/lib/bots/store/sql/records';
import { countSavedUnion } from '@/lib/bots/store/sql/rows';
import { saveBotHistory } from '@/lib/bots/rollup/save';
import { botDay } from '@/lib/bots/local-time';
import { horizonOf } from '@/lib/bots/model/retention';
import type { BotServices } from '@/lib/bots/services';
import type { DayRange } from '@/lib/common/calendar';
import { isStoreError } from '@/lib/common/errors';
import { breakdownRows, channelDayRows, kindDayRows, monthRows, type BreakdownFacet } from './lists';
import type {
  BotBreakdown,
  BotChannelDays,
  BotKindDays,
  BotMonths,
  BotStats,
  BotSummary,
  SavedOnly,
} from '@/lib/bots/model/shapes';
import { rangeStats } from './stats';
import type { Source } from './unions';

const SUMMARY_DAYS = 30;

/** One bot's numbers, as of the moment it was made. */
export interface BotReader {
  bot: Bot;
  today: number;
  savedOnly: SavedOnly;
  lastEventAt: number | null;
  stats(range: DayRange): Promise<BotStats>;
  months(): Promise<BotMonths>;
  breakdown(facet: BreakdownFacet, range: DayRange): Promise<BotBreakdown>;
  channelDays(range: DayRange): Promise<BotChannelDays>;
  kindDays(range: DayRange): Promise<BotKindDays>;
  summary(): Promise<BotSummary>;
}

export function isoTime(time: number | null): string | null {
  return time === null ? null : new Date(time).toISOString();
}

/** Saves first, so that the numbers hold every acknowledged event. Where that fails, they are the saved history. */
export async function readBot(bots: BotServices, botId: string): Promise<BotReader> {
  const { db, store, clock } = bots;
  const isCurrent = await saveBotHistory(bots, botId).then(
    () => true,
    (error: unknown) => (isStoreError(error) ? false : Promise.reject(error)),
  );
  const { keyHash, audit, link, lastEventAt, ...bot } = await requireStoredBot(db, botId);
  const now = clock();
  const today = botDay(bot, now);
  const savedOnly = isCurrent ? null : { savedAt: isoTime(link?.savedAt ?? null) };

  const source: Source = {
    db,
    botId,
    today,
    horizon: horizonOf(bot, now),
    async countUnion(sketches) {
      try {
        if (isCurrent) return await store.countUnion(bot, sketches);
      } catch (error) {
        if (!isStoreError(error)) throw error;
      }
      return countSavedUnion(db, botId, sketches);
    },
  };
  const state = { lastEventAt: isoTime(lastEventAt), savedOnly };

  return {
    bot,
    today,
    savedOnly,
    lastEventAt,
    stats: async (range) => ({ ...(await rangeStats(source, range)), timeZone: bot.timeZone, ...state }),
    months: async () => ({ rows: await monthRows(source), savedOnly }),
    breakdown: async (facet, range) => ({ rows: await breakdownRows(source, facet, range), savedOnly }),
    channelDays: async (range) => ({ rows: await channelDayRows(source, range), savedOnly }),
    kindDays: async (range) => ({ rows: await kindDayRows(source, range), savedOnly }),
    async summary() {
      const { days, users30 } = await rangeStats(source, { from: today - SUMMARY_DAYS + 1, to: today });
      const previous = await rangeStats(source, { from: today - SUMMARY_DAYS, to: today - SUMMARY_DAYS });
      return {
        days: days.map(({ date, users, events }) => ({ date, users, events })),
        users30,
        previousUsers30: previous.users30,
        ...state,
      };
    },
  };
}
