import type { StoredBot } from '@/lib/bots/model/bot';
import { firstImportedMonth, firstMonthInUse, horizonOf, isKept } from '@/lib/bots/model/retention';
import { deleteAuditSample } from '@/lib/bots/store/sql/audits';
import { deleteExpiredImports } from '@/lib/bots/store/sql/imports';
import { addToLifetime, deleteLifetime } from '@/lib/bots/store/sql/lifetime';
import { deleteMarks } from '@/lib/bots/store/sql/marks';
import { deleteBotRecord, requireBot } from '@/lib/bots/store/sql/records';
import { deleteSketchesBefore, listSketches } from '@/lib/bots/store/sql/sketches';
import { StoreError } from '@/lib/common/errors';
import type { BotContext } from './context';

/** Removes the bot's rows and keys. Where Redis is down it removes nothing, as the keys would be left behind. */
export async function deleteBot({ db, store, redis }: BotContext, botId: string): Promise<void> {
  const bot = await requireBot(db, botId);
  // Not `ping`, which fails on a full Redis: deleting a bot is a way to make room.
  if ((await store.health()).warnings.includes('unreachable')) {
    throw new StoreError('redis', 'nothing-written', new Error('Redis does not answer.'));
  }
  await deleteMarks(db, botId);
  await deleteAuditSample(db, botId);
  await deleteBotRecord(db, botId);
  // Not before the rows: missing keys would be put back from them.
  await redis?.dropBot(bot);
}

/** Removes what has outlived its retention. Roll up first, or the figures of a day go with its sketch. */
export async function deleteExpired({ db, redis, clock }: BotContext, bot: StoredBot): Promise<void> {
  const now = clock();
  await deleteMarks(db, bot.id, now);
  if (bot.audit && bot.audit.endsAt <= now) await deleteAuditSample(db, bot.id);

  if (!bot.keepLifetime) {
    await deleteLifetime(db, bot.id);
    await deleteExpiredImports(db, bot.id, firstImportedMonth(bot, now));
  }

  const kept = horizonOf(bot, now);
  // A month waits for its last day: in the lifetime sketch, its users would be known before the days they came on.
  const horizon = bot.keepLifetime ? { ...kept, month: firstMonthInUse(kept) } : kept;
  const sketches = await listSketches(db, bot.id);
  const expired = sketches.filter((ref) => !isKept(ref, horizon));
  if (!expired.length) return;
  if (bot.keepLifetime) await addToLifetime(db, bot.id, sketches, horizon);
  await deleteSketchesBefore(db, bot.id, horizon);
  // They have expired in Redis too, unless someone took their expiry away.
  await redis?.dropSketches(bot, expired);
}
