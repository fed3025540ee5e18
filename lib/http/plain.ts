import type { RequestError } from '@/lib/common/errors';

/** A request without a framework, so that the fast entry and Next's route handlers can share one handler. */
export interface PlainRequest {
  params: Record<string, string>;
  /** The query string, without its `?`. */
  query: string;
  /** `name` is in lower case. */
  header(name: string): string | undefined;
  /** The client's address. For rate limits only: never store or log it. */
  address: string;
  /** Whether the peer is a proxy named in FOOTFALL_TRUST_PROXY, whose headers may be believed. */
  viaTrustedProxy: boolean;
  body: Uint8Array;
}

export interface PlainReply {
  status: number;
  headers: Record<string, string>;
  body: string | Uint8Array<ArrayBuffer>;
}

export function jsonReply(status: number, value: unknown, headers?: Record<string, string>): PlainReply {
  return {
    status,
    headers: { 'content-type': 'application/json', 'cache-control': 'no-store', ...headers },
    body: JSON.stringify(value),
  };
}

export function errorReply({ status, code, message, retryAfterSeconds, details }: RequestError): PlainReply {
  const headers = retryAfterSeconds ? { 'retry-after': String(retryAfterSeconds) } : undefined;
  return jsonReply(status, { error: { code, message, details } }, headers);
}

export function toResponse({ status, headers, body }: PlainReply): Response {
  return new Response(body.length ? body : null, { status, headers });
}
