import { MS_PER_MINUTE } from '@/lib/common/clock';
import { notFound } from '@/lib/common/errors';
import type { SqlReader, SqlTransaction } from '@/lib/db/database';
import { selectNumbers, selectTotal } from '@/lib/db/select';

/** A transaction that has one bot's counts and sketches to itself. */
export interface BotWrite {
  sql: SqlTransaction;
  botId: string;
  revision: number;
}

/** Every write of them starts here, which keeps instances from overwriting each other's merges. */
export async function lockBot(sql: SqlTransaction, botId: string, eventAt?: number): Promise<BotWrite> {
  const minute = eventAt === undefined ? null : eventAt - (eventAt % MS_PER_MINUTE);
  const [revision] = await selectNumbers(
    sql,
    `UPDATE "Bot" SET "revision" = "revision" + 1,
     "lastEventAt" = CASE WHEN COALESCE("lastEventAt", 0) < ? THEN ? ELSE "lastEventAt" END
     WHERE "id" = ? RETURNING "revision"`,
    [minute, minute, botId],
  );
  if (revision === undefined) throw notFound('bot');
  return { sql, botId, revision };
}

/** Keeps other writers out. Not `lockBot`, whose new revision says that the counts have changed. */
export async function lockBotRecord(sql: SqlTransaction, botId: string): Promise<void> {
  if (!(await sql.run('UPDATE "Bot" SET "revision" = "revision" WHERE "id" = ?', [botId]))) throw notFound('bot');
}

export function readRevision(db: SqlReader, botId: string): Promise<number> {
  return selectTotal(db, 'SELECT "revision" FROM "Bot" WHERE "id" = ?', [botId]);
}

export async function raiseRevision(sql: SqlTransaction, botId: string, revision: number): Promise<void> {
  await sql.run('UPDATE "Bot" SET "revision" = ? WHERE "id" = ? AND "revision" < ?', [revision, botId, revision]);
}
