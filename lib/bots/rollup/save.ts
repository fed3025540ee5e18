import { requireStoredBot } from '@/lib/bots/store/sql/records';
import type { BotServices } from '@/lib/bots/services';
import { rollUp } from './roll-up';

/** One round of saving. Call `saveBotHistory`, which lets callers share rounds. */
export async function saveNow({ db, store, faults, clock }: BotServices, botId: string): Promise<void> {
  const bot = await requireStoredBot(db, botId);
  await faults.flush();
  try {
    await store.save(bot);
  } finally {
    // Windows move on with the days, also while Redis is down.
    await rollUp(db, bot, clock());
  }
}

/** Resolves once everything acknowledged before the call is in the database. Rejects where a store is down. */
export async function saveBotHistory(bots: BotServices, botId: string): Promise<void> {
  await bots.saves.join(botId, undefined);
}
