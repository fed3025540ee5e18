import { z } from 'zod';

export const BOT_ID = /^[A-Za-z0-9_-]{1,64}$/;
export const BOT_ID_RULE = 'must be 1 to 64 letters, digits, _ or -';

/** A channel or a kind: any short text without control characters. */
export const NAME = /^[^\p{Cc}\p{Cs}]{1,64}$/u;
export const NAME_RULE = 'must be 1 to 64 characters, without control characters';

export const channelRule = z
  .strictObject({
    match: z.enum(['exact', 'prefix']),
    payload: z.string().regex(/^[\w-]{1,64}$/, 'must be 1 to 64 letters, digits, _ or -'),
    channel: z
      .string()
      .regex(NAME, NAME_RULE)
      .optional()
      .describe('Default: the payload itself for `exact`, and what follows the prefix for `prefix`.'),
  })
  .describe('The first rule that matches a /start payload names its channel.');

export type ChannelRule = z.output<typeof channelRule>;

export interface BotSettings {
  timeZone: string;
  retentionDays: number;
  retentionMonths: number;
  /** The bot's name on Telegram, without the @. */
  username: string | null;
  channelRules: ChannelRule[];
  /** The only commands counted by name, such as `/help`. Empty for all. */
  commands: string[];
  /** Whether users are counted by language, Premium and kind of chat. */
  measureAudience: boolean;
  /** Whether a sketch of all users outlives the retention. */
  keepLifetime: boolean;
  /** The bot's number on Telegram, which a Mini App's launch data is signed for. Without it no launch is counted. */
  telegramId: number | null;
}

/** What decides which channels and commands are counted. */
export type NamingSettings = Pick<BotSettings, 'channelRules' | 'commands'>;

export const BOT_DEFAULTS: BotSettings = {
  timeZone: 'UTC',
  retentionDays: 90,
  retentionMonths: 25,
  username: null,
  channelRules: [],
  commands: [],
  measureAudience: false,
  keepLifetime: false,
  telegramId: null,
};

export interface Bot extends BotSettings {
  id: string;
  simulated: boolean;
  keptFromDay: number;
  keptFromMonth: number;
}

export interface AuditWindow {
  startedAt: number;
  endsAt: number;
  oneIn: number;
}

/** The latest request with a wrong key, where none with the right key has come since. */
export interface WrongKey {
  at: number;
  /** It was the key that this bot had before its present one. */
  wasReplaced: boolean;
}

/** A bot with what the stores need to know. Never hand it to a page. */
export interface StoredBot extends Bot {
  keyHash: string;
  replacedKeyHash: string | null;
  wrongKey: WrongKey | null;
  /** Tells this bot's keys in Redis from those of a deleted bot with the same id. Null for the oldest bots. */
  generation: string | null;
  lastEventAt: number | null;
  /** Null until Redis has been filled from this database. */
  link: { revision: number; savedAt: number } | null;
  audit: AuditWindow | null;
}

/** Users in an audit's sample, beyond which it takes no more. */
export const MAX_AUDIT_SAMPLE = 100_000;
