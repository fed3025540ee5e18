import type { Bot } from '@/lib/bots/model/bot';
import { horizonOf } from '@/lib/bots/model/retention';
import type { BotScope } from '@/lib/bots/model/scope';
import type {
  BotBreakdown,
  BotChannelDays,
  BotKindDays,
  BotMonths,
  BotStats,
  BotSummary,
  SavedOnly,
} from '@/lib/bots/model/shapes';
import type { BotContext } from '@/lib/bots/store/context';
import { requireStoredBot } from '@/lib/bots/store/sql/records';
import { countSavedUnion } from '@/lib/bots/store/sql/sketches';
import type { DayRange } from '@/lib/common/calendar';
import { isStoreError } from '@/lib/common/errors';
import { localDay } from '@/lib/common/local-time';
import { breakdownRows, channelDayRows, kindDayRows, monthRows, type BreakdownFacet } from './lists';
import { rangeStats } from './stats';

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
export async function readBot(bots: BotContext, botId: string): Promise<BotReader> {
  const { db, store, clock } = bots;
  const isCurrent = await bots.save(botId).then(
    () => true,
    (error: unknown) => (isStoreError(error) ? false : Promise.reject(error)),
  );
  const { keyHash, audit, link, lastEventAt, ...bot } = await requireStoredBot(db, botId);
  const now = clock();
  const today = localDay(bot, now);
  const savedOnly = isCurrent ? null : { savedAt: isoTime(link?.savedAt ?? null) };

  const scope: BotScope = {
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
    stats: async (range) => ({ ...(await rangeStats(scope, range)), timeZone: bot.timeZone, ...state }),
    months: async () => ({ rows: await monthRows(scope), savedOnly }),
    breakdown: async (facet, range) => ({ rows: await breakdownRows(scope, facet, range), savedOnly }),
    channelDays: async (range) => ({ rows: await channelDayRows(scope, range), savedOnly }),
    kindDays: async (range) => ({ rows: await kindDayRows(scope, range), savedOnly }),
    async summary() {
      const { days, users30 } = await rangeStats(scope, { from: today - SUMMARY_DAYS + 1, to: today });
      const previous = await rangeStats(scope, { from: today - SUMMARY_DAYS, to: today - SUMMARY_DAYS });
      return {
        days: days.map(({ date, users, events }) => ({ date, users, events })),
        users30,
        previousUsers30: previous.users30,
        ...state,
      };
    },
  };
}
