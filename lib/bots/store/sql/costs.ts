import { z } from 'zod';
import { MAX_COSTS } from '@/lib/bots/model/cost-limits';
import type { Cost, NewCost } from '@/lib/bots/model/costs';
import { formatDay, type DayRange } from '@/lib/common/calendar';
import { limitReached, notFound } from '@/lib/common/errors';
import { toMajor } from '@/lib/common/money';
import { newId } from '@/lib/common/secrets';
import type { Database, SqlReader } from '@/lib/db/database';
import { select, selectOne } from '@/lib/db/select';
import { insertRow } from '@/lib/db/write-rows';
import { lockBotRecord } from './lock';

const costRow = z.object({
  id: z.string(),
  channel: z.string(),
  day: z.number(),
  currency: z.string(),
  minor: z.number(),
});
const costSum = costRow.pick({ channel: true, currency: true, minor: true });
const costsSoFar = z.object({ count: z.number(), latest: z.number().nullable() });

function toCost({ id, channel, day, ...money }: z.output<typeof costRow>): Cost {
  return { id, channel, date: formatDay(day), amount: toMajor(money), currency: money.currency };
}

/** By date, and a day's in the order they were added. */
export async function readCosts(db: SqlReader, botId: string, range: DayRange, channel?: string): Promise<Cost[]> {
  const rows = await select(
    db,
    costRow,
    `SELECT "id", "channel", "day", "currency", "minor" FROM "BotCost" WHERE "botId" = ? AND "day" BETWEEN ? AND ?
     ${channel === undefined ? '' : 'AND "channel" = ?'} ORDER BY "day", "createdAt"`,
    [botId, range.from, range.to, ...(channel === undefined ? [] : [channel])],
  );
  return rows.map(toCost);
}

/** For each channel and currency. */
export function sumCosts(db: SqlReader, botId: string, { from, to }: DayRange): Promise<z.output<typeof costSum>[]> {
  return select(
    db,
    costSum,
    `SELECT "channel", "currency", SUM("minor") AS "minor" FROM "BotCost" WHERE "botId" = ? AND "day" BETWEEN ? AND ?
     GROUP BY "channel", "currency"`,
    [botId, from, to],
  );
}

export function addCost(db: Database, botId: string, cost: NewCost, now: number): Promise<Cost> {
  return db.transaction(async (sql) => {
    await lockBotRecord(sql, botId);
    const { count, latest } = await selectOne(
      sql,
      costsSoFar,
      'SELECT COUNT(*) AS "count", MAX("createdAt") AS "latest" FROM "BotCost" WHERE "botId" = ?',
      [botId],
    );
    if (count >= MAX_COSTS) throw limitReached(`There can be at most ${MAX_COSTS} costs. Delete one first.`, MAX_COSTS);
    const row = { id: newId(), ...cost };
    // Two within a millisecond, or from instances whose clocks differ, keep their order.
    await insertRow(sql, 'BotCost', { botId, ...row, createdAt: Math.max(now, (latest ?? 0) + 1) });
    return toCost(row);
  });
}

export async function deleteCost(db: Database, botId: string, id: string): Promise<void> {
  const deleted = await db.transaction((sql) =>
    sql.run('DELETE FROM "BotCost" WHERE "botId" = ? AND "id" = ?', [botId, id]),
  );
  if (!deleted) throw notFound('cost');
}
