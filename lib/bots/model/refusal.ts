import { Refusal } from '@/lib/common/refusal';

/** Of a Mini App's route. Anyone can cause these, so they are no errors of the bot's. */
const APP_REFUSAL_REASONS = [
  'app_not_set_up',
  'app_malformed',
  'app_unsigned',
  'app_wrong_signature',
  'app_expired',
  'app_rate_limited',
  'app_user_limit',
] as const;

/** Stored, and sent in replies, so never rename one. */
export const BOT_REFUSAL_REASONS = [
  'malformed',
  'too_old',
  'in_future',
  'wrong_secret',
  'bad_body',
  'wrong_key',
  'write_failed',
  ...APP_REFUSAL_REASONS,
] as const;

export type BotRefusalReason = (typeof BOT_REFUSAL_REASONS)[number];

export type BotRefusal = Refusal<BotRefusalReason>;

export type AppRefusalReason = (typeof APP_REFUSAL_REASONS)[number];

export type AppRefusal = Refusal<AppRefusalReason>;

export function isAppRefusalReason(reason: BotRefusalReason): reason is AppRefusalReason {
  return APP_REFUSAL_REASONS.some((each) => each === reason);
}
