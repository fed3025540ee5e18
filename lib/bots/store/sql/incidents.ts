import { z } from 'zod';
import { noteKind, type NoteKind } from '@/lib/bots/model/shapes';
import type { DayRange } from '@/lib/common/calendar';
import type { SqlReader, SqlTransaction } from '@/lib/db/database';
import { select } from '@/lib/db/select';
import { insertRows, type Insertion } from '@/lib/db/write-rows';

const BOT_NOTE: Insertion = { table: 'BotNote', columns: ['botId', 'day', 'kind'], onConflict: 'DO NOTHING' };

export async function addNotes(
  sql: SqlTransaction,
  botId: string,
  kind: NoteKind,
  days: Iterable<number>,
): Promise<void> {
  await insertRows(
    sql,
    BOT_NOTE,
    Array.from(days, (day) => [botId, day, kind]),
  );
}

const noteRow = z.object({ day: z.number(), kind: noteKind });
type DayNote = z.output<typeof noteRow>;

export function readNotes(db: SqlReader, botId: string, { from, to }: DayRange): Promise<DayNote[]> {
  return select(
    db,
    noteRow,
    'SELECT "day", "kind" FROM "BotNote" WHERE "botId" = ? AND "day" BETWEEN ? AND ? ORDER BY "kind"',
    [botId, from, to],
  );
}

export function readLatestNotes(db: SqlReader, botId: string, limit: number): Promise<DayNote[]> {
  return select(
    db,
    noteRow,
    'SELECT "day", "kind" FROM "BotNote" WHERE "botId" = ? ORDER BY "day" DESC, "kind" LIMIT ?',
    [botId, limit],
  );
}
