/** Reduces a Telegram update to what counting needs. The middleware and the server both use it, so they agree. */
import { readIsoTime } from './iso-time';

/** A sum as Telegram gives it. */
export interface TelegramSum {
  /** Three capital letters: an ISO 4217 code, or `XTR` for Stars. */
  currency: string;
  /** In Telegram's smallest unit of the currency. */
  total: number;
}

type ChatKind = 'private' | 'group' | 'channel';

/** What is known of a user besides the id. It leaves the bot only where the bot's settings in Footfall ask for it. */
export interface Audience {
  /** The language tag of the user's app, in lower case. */
  language?: string;
  premium?: boolean;
  chat?: ChatKind;
}

/** Also a valid item for `POST /api/v1/bots/{id}/events`. */
export interface UpdateFacts extends Audience {
  updateId: number;
  kind: string;
  /** Only where a person acted on the bot. */
  user?: number;
  /** The kind should name a person and nobody was found, which points to a sender that changes updates. */
  missingUser?: true;
  /** Unix seconds. Absent where the update does not say when it happened. */
  at?: number;
  /** Such as `/help`. */
  command?: string;
  /** What followed `/start`. It may hold a token or an inviter's id: the server matches it and never stores it. */
  startPayload?: string;
  membership?: 'blocked' | 'unblocked';
  payment?: TelegramSum;
  refund?: TelegramSum;
}

export interface UnreadableUpdate {
  /** Never quotes the update. */
  problem: string;
}

/** An event sent in place of updates. */
export interface UpdateEvent extends UpdateFacts {
  /** In place of `user`: hex HMAC-SHA256(secret, botId + "|" + user). */
  pseudonym?: string;
  /** Goes with `pseudonym`: the first 16 hex digits of HMAC-SHA256(secret, FINGERPRINT_TEXT). */
  fingerprint?: string;
  /** In place of `startPayload`, where the sender applied the channel rules itself: what they gave, if anything. */
  channel?: string;
  unmatchedStart?: true;
}

export const FINGERPRINT_TEXT = 'footfall:fingerprint';

type Fields = Record<string, unknown>;

interface KindRule {
  actor?: 'from' | 'user';
  /** Whether the person named did nothing to the bot in this update. */
  isPassive?(body: Fields, actor: Fields): boolean;
  time?: 'date' | 'edit_date';
  hasCommands?: true;
}

/** Its sender has left the group, or has removed someone from it. */
function isDeparture(message: Fields): boolean {
  return isFields(message.left_chat_member) || isFields(message.chat_owner_left);
}

/** A business chat has the id of the customer, so any other sender is the account's owner. */
function isOutgoing({ chat, sender_business_bot: sendingBot }: Fields, sender: Fields): boolean {
  return isFields(sendingBot) || (isFields(chat) && typeof chat.id === 'number' && chat.id !== sender.id);
}

const MESSAGE: KindRule = { actor: 'from', isPassive: isDeparture, time: 'date', hasCommands: true };
// A callback's `message.date` is the date of the bot's own message, so these have no time of their own.
const QUERY: KindRule = { actor: 'from' };
// Someone else's reaction can cause an edit, so its author did not necessarily act.
const EDIT: KindRule = { time: 'edit_date' };
const NOTICE: KindRule = { time: 'date' };

const KINDS = new Map<string, KindRule>([
  ['message', MESSAGE],
  ['guest_message', MESSAGE],
  ['business_message', { ...MESSAGE, isPassive: isOutgoing }],
  // Its `date` is when the connection was first made, also in a later change to it.
  ['business_connection', { actor: 'user' }],
  // People cancel and renew. A payment fails by itself.
  ['subscription', { actor: 'user', isPassive: ({ state }) => state === 'failed' }],
  // It names whoever created the managed bot, also when a program replaces that bot's token.
  ['managed_bot', {}],
  ['callback_query', QUERY],
  ['inline_query', QUERY],
  ['chosen_inline_result', QUERY],
  ['shipping_query', QUERY],
  ['pre_checkout_query', QUERY],
  ['purchased_paid_media', QUERY],
  ['poll_answer', { actor: 'user' }],
  ['message_reaction', { actor: 'user', time: 'date' }],
  ['chat_join_request', { actor: 'from', time: 'date' }],
  ['edited_message', EDIT],
  ['edited_channel_post', EDIT],
  ['edited_business_message', EDIT],
  ['channel_post', NOTICE],
  ['chat_member', NOTICE],
  ['message_reaction_count', NOTICE],
  ['my_chat_member', NOTICE],
]);

/** Telegram's own account, which forwards channel posts to groups and is not marked as a bot. */
const TELEGRAM_ITSELF = 777_000;
const KIND_NAME = /^[a-z][a-z0-9_]{0,63}$/;
const COMMAND = /^\/(\w{1,32})(?:@(\w{1,64}))?(?:\s+|$)/;
const START_PAYLOAD = /^[\w-]{1,64}$/;
const CURRENCY = /^[A-Z]{3}$/;
/** Far above Telegram's own limit on a payment, in any currency. */
export const MAX_TELEGRAM_TOTAL = 10_000_000_000_000;
export const LANGUAGE_TAG = /^[a-z]{2,3}(?:-[a-z0-9]{1,8}){0,3}$/i;
const CHAT_KINDS = new Map<unknown, ChatKind>([
  ['private', 'private'],
  // An inline query that was typed in the chat with the bot itself.
  ['sender', 'private'],
  ['group', 'group'],
  ['supergroup', 'group'],
  ['channel', 'channel'],
]);
const WITHOUT_OFFSET = /T[\d:.,]+$/;

function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function kindOf(update: Fields): string {
  const keys = Object.keys(update);
  return (
    keys.find((key) => KINDS.has(key) && update[key] != null) ??
    keys.find((key) => isFields(update[key]) && KIND_NAME.test(key)) ??
    'other'
  );
}

/** In lower case, with long numbers hidden: bots hand out commands such as `/user_5000000000`. */
export function commandName(word: string): string {
  return `/${word.toLowerCase().replace(/\d{3,}/g, '#')}`;
}

/** Whether a command that ends in `@addressee` is meant for another bot. Where either name is unknown, it is not. */
export function isForAnotherBot(addressee: string | undefined, username: string | null | undefined): boolean {
  return !!addressee && !!username && addressee.toLowerCase() !== username.toLowerCase();
}

function matchCommand({ text }: Fields): RegExpExecArray | null {
  return typeof text === 'string' ? COMMAND.exec(text) : null;
}

/** The username in a command such as `/help@my_bot`, of an update in which `readUpdate` found a command. */
export function addresseeOf(update: unknown): string | undefined {
  const body = isFields(update) && update[kindOf(update)];
  return isFields(body) ? matchCommand(body)?.[2] : undefined;
}

function readCommand(message: Fields, username: string | null | undefined, facts: UpdateFacts): void {
  const found = matchCommand(message);
  if (!found || isForAnotherBot(found[2], username)) return;
  facts.command = commandName(found[1] as string);
  const rest = facts.command === '/start' ? found.input.slice(found[0].length).trimEnd() : '';
  if (START_PAYLOAD.test(rest)) facts.startPayload = rest;
}

function readMembership({ chat, new_chat_member: member }: Fields, facts: UpdateFacts): void {
  if (!isFields(chat) || chat.type !== 'private' || !isFields(member)) return;
  if (member.status === 'kicked') facts.membership = 'blocked';
  if (member.status === 'member') facts.membership = 'unblocked';
}

/** Undefined for what Telegram would not send. */
export function telegramSum(currency: unknown, total: unknown): TelegramSum | undefined {
  const isTotal = typeof total === 'number' && Number.isInteger(total) && total >= 0 && total <= MAX_TELEGRAM_TOTAL;
  return isTotal && typeof currency === 'string' && CURRENCY.test(currency) ? { currency, total } : undefined;
}

/** Only these two fields are taken: the charge ids and the invoice's payload stay in the bot. */
function readSum(payment: unknown): TelegramSum | undefined {
  return isFields(payment) ? telegramSum(payment.currency, payment.total_amount) : undefined;
}

function readAudience(body: Fields, actor: Fields, facts: UpdateFacts): void {
  const { language_code: language } = actor;
  if (typeof language === 'string' && LANGUAGE_TAG.test(language)) facts.language = language.toLowerCase();
  facts.premium = actor.is_premium === true;
  // A callback has its chat in the message that holds the button, and an inline query has only the chat's type.
  const chat = isFields(body.message) ? body.message.chat : body.chat;
  const kind = CHAT_KINDS.get(isFields(chat) ? chat.type : body.chat_type);
  if (kind) facts.chat = kind;
}

/** Unix seconds, or undefined for what is no time. Libraries that parse Telegram's number may write it out as text. */
function readDate(date: unknown): number | undefined {
  if (typeof date === 'number') return date;
  if (typeof date !== 'string') return undefined;
  if (/^\d{1,15}$/.test(date)) return Number(date);
  // Python's str() puts a space before the time. Telegram's times are in UTC.
  const iso = date.replace(' ', 'T');
  return readIsoTime(WITHOUT_OFFSET.test(iso) ? `${iso}Z` : iso);
}

/**
 * Takes anything that JSON can hold, and never throws. Null counts as absent.
 *
 * @param username The bot's own on Telegram, by which commands for other bots are told apart.
 * @param withAudience Whether the facts of `Audience` are read too.
 */
export function readUpdate(
  update: unknown,
  username?: string | null,
  withAudience = false,
): UpdateFacts | UnreadableUpdate {
  if (!isFields(update)) return { problem: 'An update must be a JSON object.' };
  const updateId = update.update_id as number;
  if (!Number.isSafeInteger(updateId) || updateId < 0) return { problem: 'update_id must be a whole number from 0.' };

  const kind = kindOf(update);
  const facts: UpdateFacts = { updateId, kind };
  const rule = KINDS.get(kind);
  if (!rule) return facts;
  const body = update[kind];
  if (!isFields(body)) return { problem: `${kind} must be an object.` };

  const time = readDate((rule.time && body[rule.time]) ?? 0);
  if (time === undefined) return { problem: `${kind}.${rule.time} must be Unix seconds or ISO 8601.` };
  if (time > 0) facts.at = time;

  // In a business chat, a payment is one between the account's owner and someone else.
  if (kind === 'message') {
    const refund = readSum(body.refunded_payment);
    // Its sender is the person who got the money back, and did nothing.
    if (refund) return { ...facts, refund };
    const payment = readSum(body.successful_payment);
    if (payment) facts.payment = payment;
  }

  if (rule.actor && !body.sender_chat && !body.voter_chat && !body.actor_chat) {
    // `from` is a keyword in Python, so its libraries call the field `from_user`.
    const actor = rule.actor === 'from' ? (body.from ?? body.from_user) : body.user;
    if (!isFields(actor) || actor.id == null) facts.missingUser = true;
    else if (rule.isPassive?.(body, actor)) return facts;
    else if (actor.is_bot !== true && actor.id !== TELEGRAM_ITSELF) {
      if (!Number.isSafeInteger(actor.id)) return { problem: `${kind}.${rule.actor}.id must be a whole number.` };
      facts.user = actor.id as number;
      if (withAudience) readAudience(body, actor, facts);
    }
  }

  if (rule.hasCommands) readCommand(body, username, facts);
  if (kind === 'my_chat_member') readMembership(body, facts);
  return facts;
}
