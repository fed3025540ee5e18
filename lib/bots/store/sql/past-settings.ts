/** The settings that decide which channels and commands are counted, as they were on earlier days. */
import { z } from 'zod';
import { channelRule, type NamingSettings } from '@/lib/bots/model/bot';
import { jsonColumn, toRow } from '@/lib/db/columns';
import type { SqlReader, SqlTransaction } from '@/lib/db/database';
import { select } from '@/lib/db/select';
import { insertRow } from '@/lib/db/write-rows';

/** Call with what is about to be replaced on `day`. Of several changes in a day, the first is kept. */
export async function addPastSettings(
  sql: SqlTransaction,
  botId: string,
  day: number,
  { channelRules, commands }: NamingSettings,
): Promise<void> {
  await insertRow(sql, 'BotPastSettings', toRow({ botId, day, channelRules, commands }), 'DO NOTHING');
}

const pastRow = z.object({
  day: z.number(),
  channelRules: jsonColumn(z.array(channelRule)),
  commands: jsonColumn(z.array(z.string())),
});

/** Those that were replaced on the day `from` or later, the oldest first. */
export function readPastSettings(db: SqlReader, botId: string, from: number): Promise<z.output<typeof pastRow>[]> {
  return select(db, pastRow, 'SELECT * FROM "BotPastSettings" WHERE "botId" = ? AND "day" >= ? ORDER BY "day"', [
    botId,
    from,
  ]);
}
