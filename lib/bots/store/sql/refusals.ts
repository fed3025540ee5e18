import { z } from 'zod';
import { BOT_REFUSAL_REASONS, type BotRefusalReason } from '@/lib/bots/model/refusal';
import type { IncidentKind } from '@/lib/bots/model/shapes';
import type { DayRange } from '@/lib/common/calendar';
import { entryOf } from '@/lib/common/lists';
import { localDay } from '@/lib/common/local-time';
import type { CounterRow, CounterTable, SqlReader, SqlTransaction } from '@/lib/db/database';
import { select } from '@/lib/db/select';
import { addIncidents } from './incidents';
import { findBots } from './records';

/** The table's name is a stored format, as backups and archives hold it. */
const BOT_REFUSAL: CounterTable = { name: 'BotFault', keys: ['botId', 'day', 'reason'], counts: ['count'] };

export interface BotRefusalCount {
  botId: string;
  /** Not yet a day, as the bot's time zone cannot be read while the database is down. */
  time: number;
  reason: BotRefusalReason;
  /** Marks the day. */
  incident?: IncidentKind;
  count: number;
}

/** Those of a bot that does not exist are dropped. */
export async function addBotRefusals(sql: SqlTransaction, counts: readonly BotRefusalCount[]): Promise<void> {
  const bots = await findBots(sql, [...new Set(counts.map(({ botId }) => botId))]);
  const byId = new Map(bots.map((bot) => [bot.id, bot]));
  const sums = new Map<string, { keys: CounterRow; count: number }>();
  for (const { botId, time, reason, incident, count } of counts) {
    const bot = byId.get(botId);
    if (!bot) continue;
    const day = localDay(bot, time);
    if (incident) await addIncidents(sql, botId, incident, [day]);
    const keys = [botId, day, reason];
    entryOf(sums, keys.join(' '), () => ({ keys, count: 0 })).count += count;
  }
  await sql.add(
    BOT_REFUSAL,
    Array.from(sums.values(), ({ keys, count }) => [...keys, count]),
  );
}

const refusalRow = z.object({ day: z.number(), reason: z.enum(BOT_REFUSAL_REASONS), count: z.number() });

/** A row for each day and reason, the latest first. */
export function readBotRefusals(
  db: SqlReader,
  botId: string,
  { from, to }: DayRange,
): Promise<z.output<typeof refusalRow>[]> {
  return select(
    db,
    refusalRow,
    `SELECT "day", "reason", "count" FROM "${BOT_REFUSAL.name}" WHERE "botId" = ? AND "day" BETWEEN ? AND ?
     ORDER BY "day" DESC, "reason"`,
    [botId, from, to],
  );
}
