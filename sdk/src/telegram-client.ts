/** The middleware's requests to Footfall, and the last step at which an update is stripped of what may not leave. */
import { channelOf, type PayloadRule } from './channel-rules';
import { FINGERPRINT_TEXT, isForAnotherBot, type UpdateEvent, type UpdateFacts } from './read-update';
import type { TrackedItem } from './telegram-track';

export interface Connection {
  url: string;
  botId: string;
  key: string | undefined;
  secret?: string;
  fetch?: typeof fetch;
}

interface WaitingUpdate extends UpdateFacts {
  /** Whom its command is for, where the context did not tell the bot's own username. Never sent. */
  addressee?: string;
}

export type WaitingItem = WaitingUpdate | TrackedItem;

/** What Footfall knows of the bot. */
interface BotRules {
  rules: PayloadRule[];
  username?: string;
}

const NO_RULES: BotRules = { rules: [] };

/** Tells Footfall how many updates were given up. Its `id` keeps a repeat from counting twice. */
export interface DropReport {
  id: string;
  dropped: number;
}

/** Updates that Footfall will never take, so that sending them again is pointless. */
interface Refusal {
  count: number;
  reason: string;
}

export interface Client {
  /** Throws where the same items should be sent again. */
  send(items: (WaitingItem | DropReport)[], signal: AbortSignal): Promise<Refusal | undefined>;
}

interface ReplyBody extends Partial<BotRules> {
  rejected?: { reason: string }[];
  measureAudience?: boolean;
  error?: { message?: string };
}

interface Reply {
  status: number;
  body: ReplyBody | undefined;
}

/** About the body itself. Anything else, a 401 or 404 too, may come from a proxy during a deployment. */
const FINAL_STATUSES = [400, 413, 422];

/** Footfall answers a batch that has this header with AUDIENCE_WANTED, and counts nothing, if it measures the audience. */
const AUDIENCE_WITHHELD = { 'footfall-audience': 'withheld' };
const AUDIENCE_WANTED = 428;
const NO_AUDIENCE = { language: undefined, premium: undefined, chat: undefined };

function explain({ status, body }: Reply): string {
  if (status === 401) return 'answered 401: check `botId` and `key`';
  if (status >= 300 && status < 400) return `answered ${status}: set \`url\` to the address it redirects to`;
  return `answered ${status}: ${body?.error?.message ?? 'this is not a reply of Footfall'}`;
}

/** Hex HMAC-SHA256 by Web Crypto, which Node, Deno, Bun and edge runtimes all have. */
function createSigner(secret: string): (text: string) => Promise<string> {
  const encoder = new TextEncoder();
  const algorithm = { name: 'HMAC', hash: 'SHA-256' };
  let key: ReturnType<typeof crypto.subtle.importKey> | undefined;
  return async (text) => {
    key ??= crypto.subtle.importKey('raw', encoder.encode(secret), algorithm, false, ['sign']);
    const signature = new Uint8Array(await crypto.subtle.sign('HMAC', await key, encoder.encode(text)));
    return Array.from(signature, (byte) => byte.toString(16).padStart(2, '0')).join('');
  };
}

export function createClient({ url, botId, key, secret, fetch: ownFetch }: Connection): Client {
  const base = `${url.replace(/\/+$/, '')}/api/v1/bots/${botId}`;
  const sign = secret === undefined ? undefined : createSigner(secret);
  let fingerprint: string | undefined;
  let isAudienceWanted = false;

  async function request(path: string, signal: AbortSignal, body?: string, headers?: object): Promise<Reply> {
    const response = await (ownFetch ?? fetch)(base + path, {
      method: body === undefined ? 'GET' : 'POST',
      headers: { authorization: `Bearer ${key}`, 'content-type': 'application/json', ...headers },
      body,
      // A redirected POST turns into a GET, and the batch would seem delivered.
      redirect: 'manual',
      signal,
    });
    return { status: response.status, body: (await response.json().catch(() => undefined)) as Reply['body'] };
  }

  /** Asked for each batch that needs them, so that a new rule holds at once, as it does on the raw route. */
  async function fetchRules(signal: AbortSignal): Promise<BotRules> {
    const reply = await request('/channel-rules', signal);
    if (Array.isArray(reply.body?.rules)) return { rules: reply.body.rules, username: reply.body.username };
    // A proxy that lets only intake through should cost the channels, not the updates.
    if ([200, 403, 404, 405].includes(reply.status)) return NO_RULES;
    throw new Error(explain(reply));
  }

  async function identify(user: number | undefined): Promise<Pick<UpdateEvent, 'user' | 'pseudonym' | 'fingerprint'>> {
    if (user === undefined || !sign) return { user };
    return { user: undefined, pseudonym: await sign(`${botId}|${user}`), fingerprint };
  }

  /** A payload can hold a login token or an inviter's id, so only the channel that a rule gives it is sent. */
  function toEvent({ addressee, ...update }: WaitingUpdate, { rules, username }: BotRules): UpdateEvent {
    const { startPayload, ...facts } = isForAnotherBot(addressee, username)
      ? { ...update, command: undefined, startPayload: undefined }
      : update;
    const channel = startPayload === undefined ? undefined : channelOf(startPayload, rules);
    return { ...facts, channel, unmatchedStart: startPayload !== undefined && !channel ? true : undefined };
  }

  async function strip(item: WaitingItem | DropReport, rules: BotRules): Promise<object> {
    if ('dropped' in item) return item;
    return { ...('updateId' in item ? toEvent(item, rules) : item), ...(await identify(item.user)) };
  }

  /** Language, Premium and the kind of chat stay in the bot unless Footfall's last reply asked for them. */
  async function postEvents(events: object[], signal: AbortSignal): Promise<Reply> {
    const postAll = (): Promise<Reply> => request('/events', signal, JSON.stringify(events));
    if (isAudienceWanted) return postAll();
    const withheld = JSON.stringify(events.map((event) => ({ ...event, ...NO_AUDIENCE })));
    const reply = await request('/events', signal, withheld, AUDIENCE_WITHHELD);
    return reply.status === AUDIENCE_WANTED ? postAll() : reply;
  }

  return {
    async send(items, signal) {
      const needsRules = items.some((item) => 'startPayload' in item || 'addressee' in item);
      const rules = needsRules ? await fetchRules(signal) : NO_RULES;
      if (sign) fingerprint ??= (await sign(FINGERPRINT_TEXT)).slice(0, 16);
      const events = await Promise.all(items.map((item) => strip(item, rules)));
      const reply = await postEvents(events, signal);
      isAudienceWanted = reply.body?.measureAudience === true;
      if (FINAL_STATUSES.includes(reply.status)) return { count: items.length, reason: explain(reply) };
      const rejected = reply.body?.rejected;
      if (reply.status < 200 || reply.status > 299 || !Array.isArray(rejected)) throw new Error(explain(reply));
      return rejected[0] && { count: rejected.length, reason: rejected[0].reason };
    },
  };
}
