import { isDeepStrictEqual } from 'node:util';
import type { Bot, BotSettings } from '@/lib/bots/model/bot';
import { hasRealEvents } from '@/lib/bots/model/measured';
import { horizonOf } from '@/lib/bots/model/retention';
import { hasSavedData } from '@/lib/bots/store/sql/counters';
import { readActiveDays } from '@/lib/bots/store/sql/days';
import { addPastSettings } from '@/lib/bots/store/sql/past-settings';
import { writeBotSettings } from '@/lib/bots/store/sql/records';
import { RequestError } from '@/lib/common/errors';
import { localDay } from '@/lib/common/local-time';
import type { Expected } from '@/lib/common/unchanged';
import { trySaving, type BotContext } from './context';
import { deleteExpired } from './deletion';
import { requireBot, requireStoredBot } from './sql/records';

/** A change of retention, and the end of `keepLifetime`, reach beyond the record, to the sketches. */
export async function updateBot(
  bots: BotContext,
  botId: string,
  changes: Partial<BotSettings>,
  expected?: Expected,
): Promise<Bot> {
  const { db, redis, clock } = bots;
  const bot = await requireBot(db, botId);
  const differs = (name: keyof BotSettings): boolean =>
    changes[name] !== undefined && !isDeepStrictEqual(changes[name], bot[name]);
  const changesRetention = differs('retentionDays') || differs('retentionMonths');
  if (changesRetention || differs('timeZone')) await bots.save(botId);
  const changesNaming = differs('channelRules') || differs('commands');
  const endsLifetime = bot.keepLifetime && differs('keepLifetime');
  // Redis may hold the bot's first events. These can be changed while it is down, all the same.
  if (changesNaming || endsLifetime) await trySaving(bots, botId);
  const hasData = await hasSavedData(db, botId);
  if (hasData && differs('timeZone')) {
    throw new RequestError(409, 'time_zone_locked', 'The time zone cannot change once the bot has data.');
  }

  // A longer retention cannot bring back what has gone, and a late event must not start such a day's sketch anew.
  const horizon = changesRetention && hasData ? horizonOf(bot, clock()) : undefined;
  const settings = { ...changes, keptFromDay: horizon?.day, keptFromMonth: horizon?.month };
  // Settings that held only for the test event are no part of the bot's history.
  const keepsPast = changesNaming && (await readActiveDays(db, botId)).some(hasRealEvents);
  await db.transaction(async (sql) => {
    const before = await writeBotSettings(sql, botId, settings, expected);
    if (keepsPast) await addPastSettings(sql, botId, localDay(bot, clock()), before);
  });
  if (changesRetention || endsLifetime) {
    const changed = await requireStoredBot(db, botId);
    await deleteExpired(bots, changed);
    if (changesRetention) await redis?.setExpiries(changed, 'all');
  }
  return requireBot(db, botId);
}
