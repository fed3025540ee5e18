import type { DayRange } from '@/lib/common/calendar';
import type { SqlReader } from '@/lib/db/database';
import { select } from '@/lib/db/select';
import { placeholders } from '@/lib/db/sql-text';
import { columnOf, sketchRow } from './sketches';

/** The saved sketches of some counters, each day's apart. They come in one statement, so ask for a few days at a time. */
export async function readFieldSketches(
  db: SqlReader,
  botId: string,
  fields: readonly string[],
  { from, to }: DayRange,
): Promise<{ day: number; field: string; bytes: Uint8Array }[]> {
  const fieldByColumn = new Map(fields.map((field) => [columnOf(field), field]));
  const rows = await select(
    db,
    sketchRow,
    `SELECT "period", "channel", "bytes" FROM "BotSketch"
     WHERE "botId" = ? AND "span" = 'day' AND "channel" IN (${placeholders(fields)}) AND "period" BETWEEN ? AND ?`,
    [botId, ...fieldByColumn.keys(), from, to],
  );
  return rows.map(({ period, channel, bytes }) => ({
    day: period,
    field: fieldByColumn.get(channel) as string,
    bytes,
  }));
}
