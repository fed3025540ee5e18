import { guardedFetch, type GuardedReply } from '@/lib/http/guarded-fetch';
import { SEND_TIMEOUT_MS, type SendOptions } from './channel';

/** Generous, because a receiver that answers with a whole page has still taken the message. */
const MAX_REPLY_BYTES = 1024 * 1024;

export function postJson(
  url: string,
  body: string,
  { allowPrivate }: SendOptions,
  headers?: Record<string, string>,
): Promise<GuardedReply> {
  return guardedFetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body,
    allowPrivate,
    maxBytes: MAX_REPLY_BYTES,
    timeoutMs: SEND_TIMEOUT_MS,
  });
}
