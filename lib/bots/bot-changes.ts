/** Changes to a bot that reach beyond its record. */
import { RequestError, StoreError } from '@/lib/common/errors';
import type { SqlReader } from '@/lib/db/database';
import type { Bot, BotSettings } from './model/bot';
import { requireBot, requireStoredBot } from './store/sql/records';
import { deleteAuditSample, deleteMarks, prune } from './rollup/prune';
import { saveBotHistory } from './rollup/save';
import { horizonOf } from './model/retention';
import type { BotServices } from './services';

/** As far as the database knows: save first where that matters. */
export async function hasSavedData(db: SqlReader, botId: string): Promise<boolean> {
  return (await db.query('SELECT 1 FROM "BotCount" WHERE "botId" = ? LIMIT 1', [botId])).length > 0;
}

export async function changeBot(bots: BotServices, botId: string, changes: Partial<BotSettings>): Promise<Bot> {
  const { db, store, clock } = bots;
  const bot = await requireBot(db, botId);
  const differs = (name: keyof BotSettings): boolean => changes[name] !== undefined && changes[name] !== bot[name];
  const changesRetention = differs('retentionDays') || differs('retentionMonths');
  if (changesRetention || differs('timeZone')) await saveBotHistory(bots, botId);
  const hasData = await hasSavedData(db, botId);
  if (hasData && differs('timeZone')) {
    throw new RequestError(409, 'time_zone_locked', 'The time zone cannot change once the bot has data.');
  }

  // A longer retention cannot bring back what has gone, and a late event must not start such a day's sketch anew.
  const horizon = changesRetention && hasData ? horizonOf(bot, clock()) : undefined;
  await db.prisma.bot.updateMany({
    where: { id: botId },
    data: {
      ...changes,
      channelRules: changes.channelRules && JSON.stringify(changes.channelRules),
      commands: changes.commands && JSON.stringify(changes.commands),
      keptFromDay: horizon?.day,
      keptFromMonth: horizon?.month,
    },
  });
  if (changesRetention) {
    const changed = await requireStoredBot(db, botId);
    await prune(bots, changed);
    await store.setExpiries(changed, 'all');
  }
  return requireBot(db, botId);
}

/** Removes the bot's rows and keys. Where Redis is down it removes nothing, as the keys would be left behind. */
export async function deleteBot({ db, store }: BotServices, botId: string): Promise<void> {
  const bot = await requireBot(db, botId);
  // Not `ping`, which fails on a full Redis: deleting a bot is a way to make room.
  if ((await store.health()).warnings.includes('unreachable')) {
    throw new StoreError('redis', 'nothing-written', new Error('Redis does not answer.'));
  }
  await deleteMarks(db, botId);
  await deleteAuditSample(db, botId);
  await db.prisma.bot.deleteMany({ where: { id: botId } });
  // Not before the rows: missing keys would be put back from them.
  await store.dropBot(bot);
}
