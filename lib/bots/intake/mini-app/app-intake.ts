/** Counts what a Mini App's script sends. It comes from browsers, with Telegram's signature in place of the bot's key. */
import type { BotIntake } from '@/lib/bots/intake/intake';
import type { BotRefusalLog } from '@/lib/bots/intake/refusal-log';
import { BOT_ID, type Bot } from '@/lib/bots/model/bot';
import type { AppRefusal } from '@/lib/bots/model/refusal';
import type { BotContext } from '@/lib/bots/store/context';
import { findBot } from '@/lib/bots/store/sql/records';
import { isStoreError } from '@/lib/common/errors';
import { localDay } from '@/lib/common/local-time';
import { Refusal } from '@/lib/common/refusal';
import { createRateLimiter } from '@/lib/http/rate-limiter';
import { createAllowance } from './allowance';
import { itemsOf } from './items';
import { publicKeyOf, readLaunch } from './launch';
import { readMessage } from './message';

interface AppRequest {
  botId: string;
  address: string;
  body: Uint8Array;
}

interface AppReceipt {
  accepted: number;
  duplicates: number;
}

export interface AppIntake {
  /** Counts the whole message or none of it. A failing store rejects with `StoreError`. */
  take(request: AppRequest): Promise<AppReceipt | AppRefusal>;
}

interface AppIntakeDependencies extends Pick<BotContext, 'db' | 'clock'> {
  intake: BotIntake;
  refusals: BotRefusalLog;
  /** Messages a minute from one address to one bot. */
  rateLimit: number;
  /** Ed25519 public keys, in hex. */
  telegramKeys: readonly string[];
}

/** Also for an unknown bot, so that nobody learns which ids exist. */
const NOT_SET_UP: AppRefusal = new Refusal(
  'app_not_set_up',
  'No bot with this id has a Mini App. Copy the tag from the bot’s Install page, and save its number on Telegram there.',
);

export function createAppIntake({ db, clock, intake, refusals, ...settings }: AppIntakeDependencies): AppIntake {
  const keys = settings.telegramKeys.map(publicKeyOf);
  const secondsToWait = createRateLimiter(settings.rateLimit, clock);
  const takeAllowance = createAllowance();

  async function count(bot: Bot, items: unknown[]): Promise<AppReceipt> {
    try {
      const { accepted, duplicates } = await intake.takeBatch(bot.id, 'events', items);
      return { accepted, duplicates };
    } catch (error) {
      if (isStoreError(error)) refusals.note(bot.id, 'write_failed', items.length);
      throw error;
    }
  }

  async function checkAndCount(bot: Bot, { address, body }: AppRequest): Promise<AppReceipt | AppRefusal> {
    if (bot.telegramId === null) return NOT_SET_UP;
    // Before the signature, which is the dear part.
    const retryAfterSeconds = secondsToWait(bot.id, address);
    if (retryAfterSeconds) {
      return new Refusal('app_rate_limited', 'Too many messages came from this address.', { retryAfterSeconds });
    }
    const message = readMessage(body);
    if (message instanceof Refusal) return message;
    const now = clock();
    const launch = readLaunch(message.initData, bot.telegramId, keys, now);
    if (launch instanceof Refusal) return launch;
    const items = itemsOf(message, launch, bot);
    const kinds = items.map(({ kind }) => kind);
    return takeAllowance(bot.id, launch.user, localDay(bot, now), kinds) ?? count(bot, items);
  }

  return {
    async take(request) {
      const bot = BOT_ID.test(request.botId) ? await findBot(db, request.botId) : null;
      if (!bot) return NOT_SET_UP;
      const outcome = await checkAndCount(bot, request);
      if (outcome instanceof Refusal) refusals.note(bot.id, outcome.reason);
      return outcome;
    },
  };
}
