import type { BotHealth } from '@/lib/bots/model/shapes';
import { isoTime, readBot } from '@/lib/bots/queries/reader';
import type { BotContext } from '@/lib/bots/store/context';
import { sumByName } from '@/lib/bots/store/sql/counters';
import { readLatestIncidents } from '@/lib/bots/store/sql/incidents';
import { requireStoredBot } from '@/lib/bots/store/sql/records';
import { readBotRefusals } from '@/lib/bots/store/sql/refusals';
import { formatDay } from '@/lib/common/calendar';
import { isStoreError } from '@/lib/common/errors';

const REFUSAL_DAYS = 30;
const MAX_INCIDENTS = 100;

export async function readBotHealth(bots: BotContext, botId: string): Promise<BotHealth> {
  const { db, store } = bots;
  const [reader, health] = await Promise.all([readBot(bots, botId), store.health()]);
  const { bot, today, lastEventAt, wrongKey, savedOnly } = reader;
  const usage = savedOnly
    ? null
    : await store.usage(bot).catch((error: unknown) => (isStoreError(error) ? null : Promise.reject(error)));
  const recent = { from: today - REFUSAL_DAYS + 1, to: today + 1 };
  const refusals = await readBotRefusals(db, botId, recent);
  const totals = await sumByName(db, botId, 'total', recent);
  const incidents = await readLatestIncidents(db, botId, MAX_INCIDENTS);
  const { link } = await requireStoredBot(db, botId);
  return {
    ...health,
    usage,
    savedAt: isoTime(bots.redis && link ? link.savedAt : null),
    lastEventAt: isoTime(lastEventAt),
    wrongKey,
    eventsMissingUser: totals.find(({ name }) => name === 'eventsMissingUser')?.count ?? 0,
    secretFingerprint: bots.fingerprint,
    faults: refusals.map(({ day, ...refusal }) => ({ date: formatDay(day), ...refusal })),
    notes: incidents.map(({ day, kind }) => ({ date: formatDay(day), kind })),
  };
}

/** Resolves to the number of keys that had no expiry. */
export async function repairExpiries({ db, redis }: BotContext, botId: string): Promise<number> {
  const bot = await requireStoredBot(db, botId);
  return redis ? redis.setExpiries(bot, 'missing') : 0;
}
