/** Reduces a Telegram update to what counting needs. The middleware and the server both use it, so they agree. */

/** Also a valid item for `POST /api/v1/bots/{id}/events`. */
export interface UpdateFacts {
  updateId: number;
  kind: string;
  /** Only where a person acted on the bot. */
  user?: number;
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
  time?: 'date' | 'edit_date';
  hasCommands?: true;
}

const MESSAGE: KindRule = { actor: 'from', time: 'date', hasCommands: true };
// A callback's `message.date` is the date of the bot's own message, so these have no time of their own.
const QUERY: KindRule = { actor: 'from' };
// Someone else's reaction can cause an edit, so its author did not necessarily act.
const EDIT: KindRule = { time: 'edit_date' };
const NOTICE: KindRule = { time: 'date' };

const KINDS = new Map<string, KindRule>([
  ['message', MESSAGE],
  ['guest_message', MESSAGE],
  ['business_message', MESSAGE],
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
const COMMAND = /^\/(\w{1,32})(?:@\w{1,64})?(?:\s+|$)/;
const START_PAYLOAD = /^[\w-]{1,64}$/;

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

function readCommand(text: unknown, facts: UpdateFacts): void {
  const found = typeof text === 'string' && COMMAND.exec(text);
  if (!found) return;
  facts.command = commandName(found[1] as string);
  const rest = facts.command === '/start' ? found.input.slice(found[0].length).trimEnd() : '';
  if (START_PAYLOAD.test(rest)) facts.startPayload = rest;
}

function readMembership({ chat, new_chat_member: member }: Fields, facts: UpdateFacts): void {
  if (!isFields(chat) || chat.type !== 'private' || !isFields(member)) return;
  if (member.status === 'kicked') facts.membership = 'blocked';
  if (member.status === 'member') facts.membership = 'unblocked';
}

/** Takes anything that JSON can hold, and never throws. */
export function readUpdate(update: unknown): UpdateFacts | UnreadableUpdate {
  if (!isFields(update)) return { problem: 'An update must be a JSON object.' };
  const updateId = update.update_id as number;
  if (!Number.isSafeInteger(updateId) || updateId < 0) return { problem: 'update_id must be a whole number from 0.' };

  const kind = kindOf(update);
  const facts: UpdateFacts = { updateId, kind };
  const rule = KINDS.get(kind);
  if (!rule) return facts;
  const body = update[kind];
  if (!isFields(body)) return { problem: `${kind} must be an object.` };

  const time = rule.time && body[rule.time];
  if (typeof time === 'number' && time > 0) facts.at = time;

  const actor = rule.actor && body[rule.actor];
  if (isFields(actor) && !body.sender_chat && !body.voter_chat && !body.actor_chat && actor.is_bot !== true) {
    if (!Number.isSafeInteger(actor.id)) return { problem: `${kind}.${rule.actor}.id must be a whole number.` };
    if (actor.id !== TELEGRAM_ITSELF) facts.user = actor.id as number;
  }

  if (rule.hasCommands) readCommand(body.text, facts);
  if (kind === 'my_chat_member') readMembership(body, facts);
  return facts;
}
