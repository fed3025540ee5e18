import { Agent, request as httpRequest } from 'node:http';
import type { IncomingHttpHeaders, IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import type { Peer } from '@/lib/api/dispatch';
import { isStoreError, RequestError } from '@/lib/common/errors';
import { errorReply } from '@/lib/http/plain';
import { withoutBasePath } from '@/lib/paths';
import { CLIENT_HEADER, TRUSTED_PROXY_HEADER } from './client-address';
import { endUnread, sendReply, sendReplyAndCutOff } from './send-reply';

/** The dashboard thread listens on loopback, which other programs can reach. It answers only to this header. */
export const PASS_HEADER = 'x-footfall-pass';

/** Set by the dashboard thread where a store failed under a page. It holds the seconds to wait, and goes no further. */
export const OUTAGE_HEADER = 'x-footfall-outage';

export interface Upstream {
  port: number;
  pass: string;
}

const HOP_BY_HOP = ['connection', 'keep-alive', 'proxy-connection', 'te', 'trailer', 'upgrade', 'expect'];
const NAMING_THE_CLIENT = ['forwarded', 'x-real-ip', 'x-forwarded-host'];

/** With the 3 s that it takes to find a database silent, this keeps within the 5 s that callers are promised. */
const CHECK_DATABASE_AFTER_MS = 750;

const agent = new Agent({ keepAlive: true, maxFreeSockets: 16 });

function without(headers: IncomingHttpHeaders, names: readonly string[]): OutgoingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !names.includes(name)));
}

export function refuseForward(response: ServerResponse): void {
  const error = new RequestError(503, 'dashboard_unavailable', 'The dashboard is restarting. Try again shortly.', 5);
  if (response.headersSent) response.destroy();
  else sendReplyAndCutOff(response, errorReply(error));
}

interface Forwarding {
  upstream: Upstream;
  peer: Peer;
  basePath: string;
  stalledMs: number;
  /** Runs when the reply is known and before any of it goes out. */
  beforeReply(status: number): void;
  /** Rejects with `StoreError` unless the database answers. */
  checkDatabase(): Promise<unknown>;
}

/** Passes a request to the dashboard thread and its reply back, both as streams. */
export function forward(request: IncomingMessage, response: ServerResponse, forwarding: Forwarding): void {
  const { upstream, peer, basePath, stalledMs, beforeReply, checkDatabase } = forwarding;
  const outgoing = httpRequest({
    agent,
    host: '127.0.0.1',
    port: upstream.port,
    method: request.method,
    path: request.url,
    headers: {
      ...without(request.headers, [...HOP_BY_HOP, ...NAMING_THE_CLIENT]),
      'x-forwarded-for': peer.address,
      [CLIENT_HEADER]: peer.address,
      [TRUSTED_PROXY_HEADER]: String(peer.viaTrustedProxy),
      [PASS_HEADER]: upstream.pass,
    },
  });

  let isAnswered = false;
  outgoing.on('response', (reply) => {
    isAnswered = true;
    beforeReply(reply.statusCode ?? 502);
    // An upload that is refused early is not read to its end.
    const isEarly = !request.complete;
    if (isEarly) response.shouldKeepAlive = false;
    // Pages redirect under the base path. What tidies an address before a page sees it does not know of one.
    const { location } = reply.headers;
    if (location?.startsWith('/')) reply.headers.location = basePath + withoutBasePath(basePath, location);
    const headers = without(reply.headers, [...HOP_BY_HOP, 'transfer-encoding', OUTAGE_HEADER]);
    // A page that throws is a 500 to Next, whatever the cause.
    const retryAfter = reply.statusCode === 500 && reply.headers[OUTAGE_HEADER];
    if (retryAfter) response.writeHead(503, { ...headers, 'retry-after': String(retryAfter) });
    else response.writeHead(reply.statusCode ?? 500, headers);
    reply.on('error', () => response.destroy());
    reply.pipe(response, { end: !isEarly });
    if (isEarly) reply.on('end', () => (request.unpipe(outgoing), endUnread(response)));
  });
  outgoing.on('error', () => isAnswered || refuseForward(response));
  response.on('close', () => (response.writableFinished && outgoing.writableFinished) || outgoing.destroy());

  // A page may ask a database that hangs several times in a row, and wait for it each time.
  function giveUp(error: unknown): void {
    if (isAnswered || response.headersSent || !isStoreError(error)) return;
    isAnswered = true;
    outgoing.destroy();
    beforeReply(503);
    sendReply(response, errorReply(error));
  }
  if (request.method === 'GET') {
    const timer = setTimeout(() => isAnswered || checkDatabase().catch(giveUp), CHECK_DATABASE_AFTER_MS);
    response.on('close', () => clearTimeout(timer));
  }

  response.setTimeout(stalledMs, () => {
    // Silence while the dashboard works, on a long import say, is not the client's fault.
    const awaitsClient = response.writableNeedDrain || (!request.complete && !outgoing.writableNeedDrain);
    if (awaitsClient) response.destroy();
    else response.setTimeout(stalledMs);
  });
  request.pipe(outgoing);
}
