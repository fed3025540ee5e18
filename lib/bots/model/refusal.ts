import { Refusal } from '@/lib/common/refusal';

/** Stored, and sent in replies, so never rename one. */
export const BOT_REFUSAL_REASONS = [
  'malformed',
  'too_old',
  'in_future',
  'wrong_secret',
  'bad_body',
  'wrong_key',
  'write_failed',
] as const;

export type BotRefusalReason = (typeof BOT_REFUSAL_REASONS)[number];

export type BotRefusal = Refusal<BotRefusalReason>;
