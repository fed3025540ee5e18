import { formatDay } from '@/lib/common/calendar';
import { isStoreError } from '@/lib/common/errors';
import { requireStoredBot } from '@/lib/bots/store/sql/records';
import { isoTime, readBot } from '@/lib/bots/queries/reader';
import type { BotHealth, FaultReason, NoteKind } from '@/lib/bots/model/shapes';
import type { BotServices } from '@/lib/bots/services';

const FAULT_DAYS = 30;
const MAX_NOTES = 100;

export async function readBotHealth(bots: BotServices, botId: string): Promise<BotHealth> {
  const { db, store } = bots;
  const [{ bot, today, lastEventAt, savedOnly }, health] = await Promise.all([readBot(bots, botId), store.health()]);
  const usage = savedOnly
    ? null
    : await store.usage(bot).catch((error: unknown) => (isStoreError(error) ? null : Promise.reject(error)));
  const faults = await db.query<{ day: number; reason: FaultReason; count: number }>(
    'SELECT "day", "reason", "count" FROM "BotFault" WHERE "botId" = ? AND "day" > ? ORDER BY "day" DESC, "reason"',
    [botId, today - FAULT_DAYS],
  );
  const notes = await db.query<{ day: number; kind: NoteKind }>(
    `SELECT "day", "kind" FROM "BotNote" WHERE "botId" = ? ORDER BY "day" DESC, "kind" LIMIT ${MAX_NOTES}`,
    [botId],
  );
  const { link } = await requireStoredBot(db, botId);
  return {
    ...health,
    usage,
    savedAt: isoTime(bots.usesRedis && link ? link.savedAt : null),
    lastEventAt: isoTime(lastEventAt),
    secretFingerprint: bots.fingerprint,
    faults: faults.map(({ day, ...fault }) => ({ date: formatDay(day), ...fault })),
    notes: notes.map(({ day, kind }) => ({ date: formatDay(day), kind })),
  };
}

/** Resolves to the number of keys that had no expiry. */
export async function repairExpiries({ db, store }: BotServices, botId: string): Promise<number> {
  return store.setExpiries(await requireStoredBot(db, botId), 'missing');
}
