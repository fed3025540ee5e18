import type { BotHealth } from '@/lib/bots/model/shapes';
import { isoTime, readBot } from '@/lib/bots/queries/reader';
import type { BotContext } from '@/lib/bots/store/context';
import { readLatestNotes } from '@/lib/bots/store/sql/notes';
import { requireStoredBot } from '@/lib/bots/store/sql/records';
import { readBotRefusals } from '@/lib/bots/store/sql/refusals';
import { formatDay } from '@/lib/common/calendar';
import { isStoreError } from '@/lib/common/errors';

const REFUSAL_DAYS = 30;
const MAX_NOTES = 100;

export async function readBotHealth(bots: BotContext, botId: string): Promise<BotHealth> {
  const { db, store } = bots;
  const [{ bot, today, lastEventAt, savedOnly }, health] = await Promise.all([readBot(bots, botId), store.health()]);
  const usage = savedOnly
    ? null
    : await store.usage(bot).catch((error: unknown) => (isStoreError(error) ? null : Promise.reject(error)));
  const refusals = await readBotRefusals(db, botId, { from: today - REFUSAL_DAYS + 1, to: today + 1 });
  const notes = await readLatestNotes(db, botId, MAX_NOTES);
  const { link } = await requireStoredBot(db, botId);
  return {
    ...health,
    usage,
    savedAt: isoTime(bots.redis && link ? link.savedAt : null),
    lastEventAt: isoTime(lastEventAt),
    secretFingerprint: bots.fingerprint,
    faults: refusals.map(({ day, ...refusal }) => ({ date: formatDay(day), ...refusal })),
    notes: notes.map(({ day, kind }) => ({ date: formatDay(day), kind })),
  };
}

/** Resolves to the number of keys that had no expiry. */
export async function repairExpiries({ db, redis }: BotContext, botId: string): Promise<number> {
  const bot = await requireStoredBot(db, botId);
  return redis ? redis.setExpiries(bot, 'missing') : 0;
}
