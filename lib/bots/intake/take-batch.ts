import { findStoredBot, requireStoredBot, type StoredBot } from '@/lib/bots/store/sql/records';
import { BOT_ID, BOT_ID_RULE } from '@/lib/bots/model/bot';
import type { FaultReason } from '@/lib/bots/model/shapes';
import type { BotServices } from '@/lib/bots/services';
import type { Entry } from '@/lib/bots/store/sketch-store';
import { invalid, isStoreError, RequestError, StoreError } from '@/lib/common/errors';
import { matchesHash } from '@/lib/common/secrets';
import { parseJson } from '@/lib/http/body';
import { entryMaker } from './entries';
import { readEventItem, readUpdateItem, Rejection } from './read-item';

export const MAX_BATCH_ITEMS = 1_000;
export const MAX_BATCH_BYTES = 4 * 1024 * 1024;
const MAX_WAITING_EVENTS = 100_000;
/** Callers are promised an answer within 5 s. Work that ends later still counts once, as the retry is a duplicate. */
const DEADLINE_MS = 4_000;

const READERS = { updates: readUpdateItem, events: readEventItem };
export type IntakeFormat = keyof typeof READERS;

export interface Receipt {
  accepted: number;
  duplicates: number;
  rejected: { index: number; reason: string; code: FaultReason }[];
}

function tooSlow(store: StoreError['store'], outcome: StoreError['outcome']): StoreError {
  return new StoreError(store, outcome, new Error('The store does not keep up with the bot events.'));
}

async function record(bots: BotServices, bot: StoredBot, entries: Entry[], now: number): Promise<number> {
  if (bots.waitingEvents + entries.length > MAX_WAITING_EVENTS) {
    throw tooSlow(bots.usesRedis ? 'redis' : 'database', 'nothing-written');
  }
  bots.waitingEvents += entries.length;
  return bots.store.record(bot, entries, now).finally(() => (bots.waitingEvents -= entries.length));
}

async function countItems(bots: BotServices, bot: StoredBot, format: IntakeFormat, items: unknown[]): Promise<Receipt> {
  const now = bots.clock();
  const toEntry = entryMaker(bot, bots.hasher, now);
  const entries: Entry[] = [];
  const rejected: Receipt['rejected'] = [];
  items.forEach((value, index) => {
    const item = READERS[format](value);
    const entry = item instanceof Rejection ? item : toEntry(item);
    if (entry instanceof Rejection) rejected.push({ index, reason: entry.reason, code: entry.code });
    else entries.push(entry);
  });

  const duplicates = entries.length ? await record(bots, bot, entries, now) : 0;
  const accepted = entries.length - duplicates;
  bots.meter.botEvents('accepted', accepted);
  bots.meter.botEvents('duplicate', duplicates);
  bots.meter.botEvents('rejected', rejected.length);
  for (const { code } of rejected) bots.faults.add(bot.id, code);
  return { accepted, duplicates, rejected };
}

/** Counts items for a caller that needs no key. */
export async function takeBatch(
  bots: BotServices,
  botId: string,
  format: IntakeFormat,
  items: unknown[],
): Promise<Receipt> {
  return countItems(bots, await requireStoredBot(bots.db, botId), format, items);
}

/** The bot that one of `keys` opens. An unknown bot looks like a wrong key, so that nobody learns which ids exist. */
export async function authenticateBot(bots: BotServices, botId: string, keys: readonly string[]): Promise<StoredBot> {
  if (!BOT_ID.test(botId)) throw invalid(`The bot id ${BOT_ID_RULE}.`);
  const bot = await findStoredBot(bots.db, botId);
  if (bot && keys.some((key) => matchesHash(key, bot.keyHash))) return bot;
  if (bot) bots.faults.add(botId, 'wrong_key');
  throw new RequestError(
    401,
    'unauthorized',
    'The bot id or key is wrong. Send the key as "Authorization: Bearer …" or in X-Telegram-Bot-Api-Secret-Token.',
  );
}

function readItems(bots: BotServices, botId: string, body: Uint8Array): unknown[] {
  try {
    const value = parseJson(body);
    const items = Array.isArray(value) ? value : [value];
    if (items.length <= MAX_BATCH_ITEMS) return items;
    throw new RequestError(400, 'batch_too_long', `A batch may hold up to ${MAX_BATCH_ITEMS} items.`);
  } catch (error) {
    bots.faults.add(botId, 'bad_body');
    throw error;
  }
}

export interface IntakeRequest {
  botId: string;
  keys: readonly string[];
  format: IntakeFormat;
  body: Uint8Array;
}

/** Resolves once every accepted item is stored. */
export async function takeRequest(bots: BotServices, { botId, keys, format, body }: IntakeRequest): Promise<Receipt> {
  let items: unknown[] | undefined;
  let timer: NodeJS.Timeout | undefined;
  const deadline = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(tooSlow(items && bots.usesRedis ? 'redis' : 'database', 'unknown')), DEADLINE_MS);
  });
  const work = authenticateBot(bots, botId, keys).then((bot) =>
    countItems(bots, bot, format, (items = readItems(bots, botId, body))),
  );
  try {
    return await Promise.race([work, deadline]);
  } catch (error) {
    if (isStoreError(error)) bots.faults.add(botId, 'write_failed', items?.length);
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
