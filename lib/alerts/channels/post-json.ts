import type { z } from 'zod';
import { DeliveryError, type Failure } from '@/lib/alerts/failure';
import { isRequestError } from '@/lib/common/errors';
import { parseJson } from '@/lib/http/body';
import { guardedFetch, type GuardedReply } from '@/lib/http/guarded-fetch';
import { SEND_TIMEOUT_MS, type SendOptions } from './channel';

/** Generous, because a receiver that answers with a whole page has still taken the message. */
const MAX_REPLY_BYTES = 1024 * 1024;

const GUARD_CAUSES: Record<string, Failure['cause']> = {
  private_address: 'private_address',
  timeout: 'timeout',
  too_large: 'reply_too_large',
};

/** For what the guard on outgoing requests throws. Any other error stays as it is. */
export function asDeliveryError(error: unknown, host: string): unknown {
  if (!isRequestError(error)) return error;
  const { systemCode } = (error.details ?? {}) as { systemCode?: string };
  if (systemCode === 'ENOTFOUND') return new DeliveryError({ cause: 'name_not_found', host });
  return new DeliveryError({ cause: GUARD_CAUSES[error.code] ?? 'unreachable', host, code: systemCode });
}

export async function postJson(
  url: string,
  body: string,
  { allowPrivate }: SendOptions,
  headers?: Record<string, string>,
): Promise<GuardedReply> {
  try {
    return await guardedFetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body,
      allowPrivate,
      maxBytes: MAX_REPLY_BYTES,
      timeoutMs: SEND_TIMEOUT_MS,
    });
  } catch (error) {
    throw asDeliveryError(error, new URL(url).host);
  }
}

/** Undefined for a reply of any other shape, such as a proxy's error page. */
export function readReply<Shape>(shape: z.ZodType<Shape>, { body }: GuardedReply): Shape | undefined {
  try {
    return shape.parse(parseJson(body));
  } catch {
    return undefined;
  }
}
