import type { StoredBot } from '@/lib/bots/store/sql/records';
import { horizonOf, isKept } from '@/lib/bots/model/retention';
import type { BotServices } from '@/lib/bots/services';
import type { Database } from '@/lib/db/database';
import { listSketches } from '@/lib/bots/store/sql/rows';

const ROWS_PER_TRANSACTION = 2_000;

/** A few at a time, as there may be millions and SQLite has one writer. */
async function deleteInSteps(db: Database, botId: string, table: string, key: string, where: string): Promise<void> {
  const some = `SELECT "${key}" FROM "${table}" WHERE "botId" = ? ${where} LIMIT ${ROWS_PER_TRANSACTION}`;
  while ((await db.query(some, [botId])).length) {
    await db.transaction((sql) =>
      sql.run(`DELETE FROM "${table}" WHERE "botId" = ? AND "${key}" IN (${some}) ${where}`, [botId, botId]),
    );
  }
}

export function deleteMarks(db: Database, botId: string, expiredBy = Number.MAX_SAFE_INTEGER): Promise<void> {
  return deleteInSteps(db, botId, 'BotMark', 'name', `AND "expiresAt" <= ${Math.floor(expiredBy)}`);
}

export async function deleteAuditSample(db: Database, botId: string): Promise<void> {
  await deleteInSteps(db, botId, 'BotAuditMember', 'pseudonym', '');
  const hasSketch = '"botId" = ? AND "sketch" IS NOT NULL';
  if (!(await db.query(`SELECT 1 FROM "BotAudit" WHERE ${hasSketch}`, [botId])).length) return;
  await db.transaction((sql) => sql.run(`UPDATE "BotAudit" SET "sketch" = NULL WHERE ${hasSketch}`, [botId]));
}

/** Removes what has outlived its retention. Roll up first, or the figures of a day go with its sketch. */
export async function prune({ db, store, clock }: BotServices, bot: StoredBot): Promise<void> {
  const now = clock();
  await deleteMarks(db, bot.id, now);
  if (bot.audit && bot.audit.endsAt <= now) await deleteAuditSample(db, bot.id);

  const horizon = horizonOf(bot, now);
  const expired = (await listSketches(db, bot.id)).filter((ref) => !isKept(ref, horizon));
  if (!expired.length) return;
  await db.transaction((sql) =>
    sql.run(
      `DELETE FROM "BotSketch" WHERE "botId" = ? AND
       (("span" = 'day' AND "period" < ?) OR ("span" = 'month' AND "period" < ?))`,
      [bot.id, horizon.day, horizon.month],
    ),
  );
  // They have expired in Redis too, unless someone took their expiry away.
  await store.dropSketches(bot, expired);
}
