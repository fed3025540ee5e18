/** Checks one item of either intake route. By hand and not with zod, as it runs for every event. */
import { NAME, NAME_RULE, type BotSettings } from '@/lib/bots/model/bot';
import type { BotRefusal } from '@/lib/bots/model/refusal';
import { Refusal } from '@/lib/common/refusal';
import { readIsoTime } from '@/sdk/src/iso-time';
import { commandName, readUpdate } from '@/sdk/src/read-update';
import { readDetails, type Details } from './read-details';
import { fromTelegram } from './telegram-money';

const MAX_ID_LENGTH = 256;
const MAX_DROPPED = 1_000_000_000;

export interface Item extends Details {
  /** One of these two. */
  updateId?: number;
  id?: string;
  /** A session is given here as `s:` and its id. */
  user?: string | number;
  missingUser?: boolean;
  pseudonym?: string;
  fingerprint?: string;
  /** Unix seconds. */
  at?: number;
  kind: string;
  command?: string;
  channel?: string;
  startPayload?: string;
  unmatchedStart?: boolean;
  membership?: 'blocked' | 'unblocked';
  /** Not an event, but the middleware's report of updates it gave up. */
  dropped?: number;
  /** Why some of its details could not be read. The item is whole without them. */
  flaw?: string;
}

type ReadingSettings = Partial<Pick<BotSettings, 'username' | 'measureAudience'>>;

/** The message never quotes the item. */
const malformed = (message: string): BotRefusal => new Refusal('malformed', message);

export function readUpdateItem(value: unknown, { username, measureAudience }: ReadingSettings = {}): Item | BotRefusal {
  const facts = readUpdate(value, username, measureAudience);
  if ('problem' in facts) return malformed(facts.problem);
  if (facts.payment) return { ...facts, paid: fromTelegram(facts.payment) };
  return facts.refund ? { ...facts, refunded: fromTelegram(facts.refund) } : facts;
}

function readTime(value: unknown): number | undefined {
  if (typeof value === 'number') return value;
  return typeof value === 'string' ? readIsoTime(value) : undefined;
}

function readId(value: unknown): string | undefined {
  if (Number.isSafeInteger(value)) return String(value);
  return typeof value === 'string' && value && value.length <= MAX_ID_LENGTH ? value : undefined;
}

const matching = (pattern: RegExp) => (value: unknown) =>
  typeof value === 'string' && pattern.test(value) ? value : undefined;

const wholeNumber = (min: number, max: number) => (value: unknown) =>
  typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max ? value : undefined;

const readBoolean = (value: unknown): boolean | undefined => (typeof value === 'boolean' ? value : undefined);
const readCommandWord = matching(/^\/?[\w#]{1,32}$/);
const ID_RULE = `must be a whole number, or text of 1 to ${MAX_ID_LENGTH} characters`;

/** Each field's reader, which gives undefined for a wrong value, and the rule that such a value broke. */
const FIELDS = new Map<string, [read: (value: unknown) => unknown, rule: string]>([
  ['id', [readId, ID_RULE]],
  ['updateId', [wholeNumber(0, Number.MAX_SAFE_INTEGER), 'must be a whole number from 0']],
  ['user', [readId, ID_RULE]],
  ['session', [readId, ID_RULE]],
  ['pseudonym', [matching(/^[0-9a-f]{64}$/), 'must be 64 hex digits in lower case']],
  ['fingerprint', [matching(/^[0-9a-f]{16}$/), 'must be 16 hex digits in lower case']],
  ['at', [readTime, 'must be ISO 8601 with an offset, or Unix seconds']],
  ['kind', [matching(NAME), NAME_RULE]],
  ['channel', [matching(NAME), NAME_RULE]],
  ['command', [readCommandWord, 'must look like /help']],
  ['startPayload', [matching(/^[\w-]{1,64}$/), 'must be 1 to 64 letters, digits, _ or -']],
  ['unmatchedStart', [readBoolean, 'must be true or false']],
  ['missingUser', [readBoolean, 'must be true or false']],
  ['membership', [matching(/^(un)?blocked$/), 'must be blocked or unblocked']],
  ['dropped', [wholeNumber(1, MAX_DROPPED), `must be a whole number from 1 to ${MAX_DROPPED}`]],
]);

/** Null counts as absent, and unknown fields are ignored. */
export function readEventItem(value: unknown, { measureAudience = false }: ReadingSettings = {}): Item | BotRefusal {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    return malformed('An event must be a JSON object.');
  }
  const item: Item & { session?: string } = { kind: 'event' };
  for (const [name, given] of Object.entries(value)) {
    const field = FIELDS.get(name);
    if (!field || given === null) continue;
    const read = field[0](given);
    if (read === undefined) return malformed(`${name} ${field[1]}.`);
    Reflect.set(item, name, read);
  }

  if (item.id === undefined && item.updateId === undefined) return malformed('id is required.');
  if (item.id !== undefined && item.updateId !== undefined) return malformed('Give id or updateId, not both.');
  if (String(item.user).startsWith('s:')) return malformed('user must not start with "s:".');
  if (item.pseudonym && !item.fingerprint) return malformed('fingerprint is required with pseudonym.');
  if (item.session && !item.pseudonym) item.user ??= `s:${item.session}`;
  item.command &&= commandName(item.command.replace('/', ''));
  item.flaw = readDetails(value, measureAudience, item);
  return item;
}
