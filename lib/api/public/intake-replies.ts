/** Replies to what the tracker sends. Any origin may read them, as they answer requests without credentials. */
import type { Services } from '@/lib/api/services';
import type { RequestError } from '@/lib/common/errors';
import { errorReply, jsonReply, type PlainReply } from '@/lib/http/plain';
import { refusalOf, statusOf, type SiteRefusal } from '@/lib/sites/model/refusal';

export const ANY_ORIGIN = { 'access-control-allow-origin': '*' };

export function countedReply(): PlainReply {
  return jsonReply(200, { counted: true }, ANY_ORIGIN);
}

export function refusalReply(refusal: SiteRefusal): PlainReply {
  const { reason, message } = refusal;
  const { retryAfterSeconds } = refusal.details;
  const headers = retryAfterSeconds ? { ...ANY_ORIGIN, 'retry-after': String(retryAfterSeconds) } : ANY_ORIGIN;
  return jsonReply(statusOf(refusal), { counted: false, error: { code: reason, message } }, headers);
}

/** For a route's `refuse`: the usual error body. */
export function refuseReadably(error: RequestError): PlainReply {
  const reply = errorReply(error);
  return { ...reply, headers: { ...reply.headers, ...ANY_ORIGIN } };
}

/** For a route's `refuse`. It says `"counted": false` only where that is sure, as the tracker then undoes its state. */
export function refuseUncounted(error: RequestError, { meter }: Services): PlainReply {
  const refusal = refusalOf(error);
  if (refusal) {
    meter.refused(refusal.reason);
    return refusalReply(refusal);
  }
  return refuseReadably(error);
}
