/** Days on which counting was disturbed. Their table, and their field in replies, have the older name "notes". */
import { z } from 'zod';
import { incidentKind, type IncidentKind } from '@/lib/bots/model/shapes';
import type { DayRange } from '@/lib/common/calendar';
import type { SqlReader, SqlTransaction } from '@/lib/db/database';
import { select } from '@/lib/db/select';
import { insertRows, type Insertion } from '@/lib/db/write-rows';

const BOT_INCIDENT: Insertion = { table: 'BotNote', columns: ['botId', 'day', 'kind'], onConflict: 'DO NOTHING' };

export async function addIncidents(
  sql: SqlTransaction,
  botId: string,
  kind: IncidentKind,
  days: Iterable<number>,
): Promise<void> {
  await insertRows(
    sql,
    BOT_INCIDENT,
    Array.from(days, (day) => [botId, day, kind]),
  );
}

const incidentRow = z.object({ day: z.number(), kind: incidentKind });
type Incident = z.output<typeof incidentRow>;

export function readIncidents(db: SqlReader, botId: string, { from, to }: DayRange): Promise<Incident[]> {
  return select(
    db,
    incidentRow,
    'SELECT "day", "kind" FROM "BotNote" WHERE "botId" = ? AND "day" BETWEEN ? AND ? ORDER BY "kind"',
    [botId, from, to],
  );
}

export function readLatestIncidents(db: SqlReader, botId: string, limit: number): Promise<Incident[]> {
  return select(
    db,
    incidentRow,
    'SELECT "day", "kind" FROM "BotNote" WHERE "botId" = ? ORDER BY "day" DESC, "kind" LIMIT ?',
    [botId, limit],
  );
}
