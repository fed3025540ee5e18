import {
  CHAT_SERVICES,
  type ChatService,
  type Outgoing,
  type SendOptions,
  type WebhookFormat,
  type WebhookTarget,
  type Wording,
} from '@/lib/alerts/channels/channel';
import { postJson } from '@/lib/alerts/channels/post-json';
import { DeliveryError, quoteWithout } from '@/lib/alerts/failure';
import type { GuardedReply } from '@/lib/http/guarded-fetch';
import type { Chat } from './chat';
import { dingtalk } from './dingtalk';
import { discord } from './discord';
import { feishu } from './feishu';
import { slack } from './slack';
import { wecom } from './wecom';

const CHATS: Record<ChatService, Chat> = { feishu, dingtalk, wecom, slack, discord };

/** Shorter parts of a URL are words such as `send`, which a reply may well use. */
const MIN_SECRET_LENGTH = 9;

/** Worked out at each use rather than stored, so that it holds for every destination, however old. */
export function formatOf({ url, format }: Pick<WebhookTarget, 'url' | 'format'>): WebhookFormat {
  return format ?? CHAT_SERVICES.find((service) => CHATS[service].hasUrl(new URL(url))) ?? 'footfall';
}

function refusalCode(chat: Chat, reply: GuardedReply): string {
  const outcome = chat.outcome(reply);
  return typeof outcome === 'object' ? outcome.code : '';
}

/**
 * The error code in a 2xx reply to Footfall's own format, where a relay passes on what a chat service said. Other
 * receivers answer `code: 200` or `errcode: 1` for a success, so only codes like the services' own count.
 */
export function relayedErrorCode(reply: GuardedReply): string | undefined {
  const errcode = refusalCode(wecom, reply);
  // -1 is their "system busy".
  if (/^(-1|\d{5,})$/.test(errcode)) return errcode;
  const code = refusalCode(feishu, reply);
  return /^(9499|11232|190\d\d)$/.test(code) ? code : undefined;
}

function secretsIn({ pathname, searchParams }: URL): string[] {
  return [...pathname.split('/'), ...searchParams.values()].filter(({ length }) => length >= MIN_SECRET_LENGTH);
}

export async function sendToChat(
  service: ChatService,
  { url: address, signingSecret }: WebhookTarget,
  message: Outgoing,
  options: SendOptions,
): Promise<void> {
  const chat = CHATS[service];
  // A bot can be set to take only messages with a keyword, so each one has the same first word.
  const textOf = ({ title, body }: Wording): string => chat.escape(`Footfall · ${title}\n\n${body}`);
  const text = textOf(await message.word((wording) => chat.fits?.(textOf(wording)) ?? true));
  const { url, body } = chat.request(text, { url: new URL(address), signingSecret, now: options.now });
  const reply = await postJson(url.href, JSON.stringify(body), options, {
    'content-type': 'application/json; charset=utf-8',
  });
  const outcome = chat.outcome(reply);
  if (outcome === 'delivered') return;
  const askedSeconds = Number(reply.headers['retry-after']) || 0;
  if (outcome === 'unknown') {
    throw new DeliveryError({ cause: 'not_chat', service, host: url.host, code: String(reply.status) }, askedSeconds);
  }
  const { code, words, advice, retryAfterSeconds = 0 } = outcome;
  const quote = quoteWithout([signingSecret, ...secretsIn(url)], words);
  throw new DeliveryError(
    { cause: 'chat_refused', service, code, quote, advice },
    Math.max(retryAfterSeconds, askedSeconds),
  );
}
