/** Requests to addresses that users type. They must not reach the operator's own network, hang, or fill memory. */
import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import ipaddr from 'ipaddr.js';
import { RequestError } from '@/lib/common/errors';

export interface GuardedFetchOptions {
  /** FOOTFALL_ALLOW_PRIVATE_FETCH. */
  allowPrivate: boolean;
  /** Of the reply's body as sent. It is not unpacked. */
  maxBytes: number;
  /** A longer body is cut to `maxBytes`, and is no failure. */
  cutsBody?: boolean;
  /** For everything, redirects and the body included. */
  timeoutMs: number;
  /** 0 unless given, and then a redirect is returned like any other reply. Only for GET. */
  maxRedirects?: number;
  /** A redirect that this refuses is returned like any other reply. */
  mayFollow?(target: URL, status: number): boolean;
  method?: 'GET' | 'POST';
  headers?: Record<string, string>;
  body?: string | Uint8Array;
}

export interface GuardedReply {
  /** After redirects. */
  url: URL;
  status: number;
  headers: IncomingMessage['headers'];
  body: Buffer;
}

const REDIRECTS = [301, 302, 303, 307, 308];

type FailureCode = 'bad_address' | 'private_address' | 'unreachable' | 'timeout' | 'too_large' | 'too_many_redirects';

/** Messages name the host only, as a webhook's path may be its secret. */
function failure(code: FailureCode, message: string, host = '', systemCode?: string): RequestError {
  return new RequestError(422, code, message, undefined, { host, systemCode });
}

export function isPublicAddress(address: string): boolean {
  const parsed = ipaddr.process(address);
  // Outside 2000::/3 IPv6 has only local ranges and ones that wrap an IPv4 address.
  return parsed.range() === 'unicast' && (parsed.kind() === 'ipv4' || parsed.match(ipaddr.parseCIDR('2000::/3')));
}

/** The addresses of a host, all of them allowed. Connect to these: a second look-up could answer otherwise. */
export async function resolveGuarded(
  host: string,
  allowPrivate: boolean,
): Promise<[LookupAddress, ...LookupAddress[]]> {
  const [first, ...rest] = await lookup(host.replace(/^\[|\]$/g, ''), { all: true }).catch(() => []);
  if (!first) throw failure('unreachable', `The name ${host} was not found.`, host, 'ENOTFOUND');
  if (!allowPrivate && ![first, ...rest].every(({ address }) => isPublicAddress(address))) {
    const remedy = 'The operator can allow those with FOOTFALL_ALLOW_PRIVATE_FETCH=true.';
    throw failure('private_address', `${host} is a private address. ${remedy}`, host);
  }
  return [first, ...rest];
}

function webUrl(address: string, base?: URL): URL {
  const url = URL.canParse(address, base?.href) ? new URL(address, base) : null;
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url;
  throw failure('bad_address', `${base ? 'A redirect' : 'The address'} must start with http:// or https://.`);
}

async function send(url: URL, options: GuardedFetchOptions, signal: AbortSignal): Promise<IncomingMessage> {
  const addresses = await resolveGuarded(url.hostname, options.allowPrivate);
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    (url.protocol === 'https:' ? httpsRequest : httpRequest)(url, {
      method: options.method ?? 'GET',
      headers: { 'user-agent': 'Footfall', ...options.headers },
      signal,
      agent: false,
      lookup: (_host, { all }, answer) =>
        all ? answer(null, addresses) : answer(null, addresses[0].address, addresses[0].family),
    })
      .on('response', resolve)
      .on('error', reject)
      .end(options.body);
  });
}

async function readLimited(response: IncomingMessage, host: string, options: GuardedFetchOptions): Promise<Buffer> {
  const { maxBytes, cutsBody } = options;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > maxBytes && cutsBody) return Buffer.concat([...chunks, chunk], maxBytes);
    if (size > maxBytes) throw failure('too_large', `${host} sent more than ${maxBytes} bytes.`, host);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function follow(start: URL, options: GuardedFetchOptions, signal: AbortSignal): Promise<GuardedReply> {
  const { maxRedirects = 0, mayFollow = () => true } = options;
  for (let url = start, redirects = 0; ; redirects++) {
    try {
      const response = await send(url, options, signal);
      const { statusCode: status = 0, headers } = response;
      const target = maxRedirects && REDIRECTS.includes(status) && headers.location && webUrl(headers.location, url);
      if (!target || !mayFollow(target, status)) {
        return { url, status, headers, body: await readLimited(response, url.host, options) };
      }
      response.destroy();
      if (redirects === maxRedirects) {
        throw failure('too_many_redirects', `${start.host} redirects more than ${maxRedirects} times.`, start.host);
      }
      url = target;
    } catch (error) {
      if (error instanceof RequestError) throw error;
      const { code } = error as NodeJS.ErrnoException;
      throw failure(
        'unreachable',
        `${url.host} could not be reached (${code ?? 'the connection failed'}).`,
        url.host,
        code,
      );
    }
  }
}

/** Resolves for any HTTP status. Every other outcome is a 422 `RequestError` that is fit to show. */
export async function guardedFetch(address: string, options: GuardedFetchOptions): Promise<GuardedReply> {
  const url = webUrl(address);
  const controller = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  // A race rather than the signal alone, because a name look-up cannot be aborted.
  const timeout = new Promise<never>((_, reject) => {
    timer = setTimeout(() => {
      reject(
        failure('timeout', `${url.host} did not answer within ${Math.ceil(options.timeoutMs / 1000)} s.`, url.host),
      );
      controller.abort();
    }, options.timeoutMs);
  });
  try {
    return await Promise.race([follow(url, options, controller.signal), timeout]);
  } catch (error) {
    // Closes a connection whose reply was left unread.
    controller.abort();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
