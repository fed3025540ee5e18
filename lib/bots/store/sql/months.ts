import { z } from 'zod';
import type { SqlReader } from '@/lib/db/database';
import { select } from '@/lib/db/select';
import { insertRows, type Insertion } from '@/lib/db/write-rows';
import type { BotWrite } from './lock';

const BOT_MONTH: Insertion = {
  table: 'BotMonth',
  columns: ['botId', 'month', 'users'],
  onConflict: '("botId", "month") DO UPDATE SET "users" = excluded."users" WHERE excluded."users" > "BotMonth"."users"',
};

/** A month's users never fall. */
export async function raiseMonthUsers(
  { sql, botId }: BotWrite,
  months: readonly [month: number, users: number][],
): Promise<void> {
  await insertRows(
    sql,
    BOT_MONTH,
    months.map((month) => [botId, ...month]),
  );
}

const monthRow = z.object({ month: z.number(), users: z.number() });

export async function readMonthUsers(db: SqlReader, botId: string): Promise<Map<number, number>> {
  const rows = await select(db, monthRow, 'SELECT "month", "users" FROM "BotMonth" WHERE "botId" = ?', [botId]);
  return new Map(rows.map(({ month, users }) => [month, users]));
}
