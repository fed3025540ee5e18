import { setImmediate as nextTurn } from 'node:timers/promises';
import { decodeSketch } from '@/lib/bots/store/sketch/codec';
import { emptyRegisters, mergeRegisters, type Registers } from '@/lib/bots/store/sketch/registers';
import type { DayRange } from '@/lib/common/calendar';
import type { SqlReader } from '@/lib/db/database';
import { select } from '@/lib/db/select';
import { placeholders } from '@/lib/db/sql-text';
import { columnOf, sketchRow, type SketchRow } from './sketches';

/** At most 3 MB, and some 15 ms of merging before other work has its turn. */
const SKETCHES_PER_STATEMENT = 250;

/** The users of a counter, or ALL_USERS, on some days. */
export interface FieldDays extends DayRange {
  field: string;
}

/**
 * One union of saved sketches for each of `wanted`, in its order. A day without a sketch adds nobody, so the caller
 * checks that none has expired. Every field is read from the first day wanted to the last: ask for days that lie together.
 */
export async function readDayUnions(db: SqlReader, botId: string, wanted: readonly FieldDays[]): Promise<Registers[]> {
  if (!wanted.length) return [];
  const unions = wanted.map(({ field, from, to }) => ({ column: columnOf(field), from, to, users: emptyRegisters() }));
  const columns = [...new Set(unions.map(({ column }) => column))];
  const firstDay = Math.min(...wanted.map(({ from }) => from));
  const lastDay = Math.max(...wanted.map(({ to }) => to));

  let last: { channel: string; period: number } | undefined = { channel: '', period: firstDay - 1 };
  while (last) {
    const rows: SketchRow[] = await select(
      db,
      sketchRow,
      `SELECT "period", "channel", "bytes" FROM "BotSketch"
       WHERE "botId" = ? AND "span" = 'day' AND "channel" IN (${placeholders(columns)}) AND "period" BETWEEN ? AND ?
       AND ("channel", "period") > (?, ?) ORDER BY "channel", "period" LIMIT ${SKETCHES_PER_STATEMENT}`,
      [botId, ...columns, firstDay, lastDay, last.channel, last.period],
    );
    for (const { column, from, to, users } of unions) {
      const own = rows.filter(({ channel, period }) => channel === column && period >= from && period <= to);
      if (own.length) mergeRegisters(users, decodeSketch(...own.map(({ bytes }) => bytes)));
    }
    last = rows[SKETCHES_PER_STATEMENT - 1];
    await nextTurn();
  }
  return unions.map(({ users }) => users);
}
