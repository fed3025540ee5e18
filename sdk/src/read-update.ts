/** Reduces a Telegram update to what counting needs. The middleware and the server both use it, so they agree. */
import { readIsoTime } from './iso-time';

/** Also a valid item for `POST /api/v1/bots/{id}/events`. */
export interface UpdateFacts {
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
 */
export function readUpdate(update: unknown, username?: string | null): UpdateFacts | UnreadableUpdate {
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

  if (rule.actor && !body.sender_chat && !body.voter_chat && !body.actor_chat) {
    // `from` is a keyword in Python, so its libraries call the field `from_user`.
    const actor = rule.actor === 'from' ? (body.from ?? body.from_user) : body.user;
    if (!isFields(actor) || actor.id == null) facts.missingUser = true;
    else if (rule.isPassive?.(body, actor)) return facts;
    else if (actor.is_bot !== true && actor.id !== TELEGRAM_ITSELF) {
      if (!Number.isSafeInteger(actor.id)) return { problem: `${kind}.${rule.actor}.id must be a whole number.` };
      facts.user = actor.id as number;
    }
  }

  if (rule.hasCommands) readCommand(body, username, facts);
  if (kind === 'my_chat_member') readMembership(body, facts);
  return facts;
}
