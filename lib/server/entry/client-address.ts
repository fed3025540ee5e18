import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import proxyAddr from 'proxy-addr';
import type { Peer } from '@/lib/api/dispatch';

/** Set by the entry on everything it passes to Next, whatever the caller sent. */
export const CLIENT_HEADER = 'x-footfall-client';
export const TRUSTED_PROXY_HEADER = 'x-footfall-trusted-proxy';

/** Hops of X-Forwarded-For that are looked at, so that a long header costs no more than a short one. */
const MAX_HOPS = 16;

/** Some proxies write `1.2.3.4:5678` or `[::1]:5678`. */
function withoutPort(written: string): string {
  const hop = written.trim();
  return /^\[(.+)\](?::\d+)?$/.exec(hop)?.[1] ?? /^([\d.]+):\d+$/.exec(hop)?.[1] ?? hop;
}

/** proxy-addr refuses a range of every address, so that is given as its two halves. */
function withoutZeroPrefix(range: string): string[] {
  if (!/\/0+$/.test(range)) return [range];
  return range.includes(':') ? ['::/1', '8000::/1'] : ['0.0.0.0/1', '128.0.0.0/1'];
}

type PeerResolver = (socketAddress: string, forwardedFor: string | undefined) => Peer;

/**
 * The client is the last address in X-Forwarded-For that is not a trusted proxy. Anything to its left was written by
 * the client itself.
 */
export function createPeerResolver(trustedProxies: readonly string[]): PeerResolver {
  if (!trustedProxies.length) return (address) => ({ address, viaTrustedProxy: false });
  const isInRange = proxyAddr.compile(trustedProxies.flatMap(withoutZeroPrefix));

  function isTrusted(hop: string, index: number): boolean {
    const address = withoutPort(hop);
    // proxy-addr would read a bare number as an address, and fails on a zone such as `%br-lan`.
    return index < MAX_HOPS && isIP(address) !== 0 && isInRange(address.replace(/%.*/, ''), index);
  }

  return (remoteAddress, forwardedFor) => {
    const request = { socket: { remoteAddress }, headers: { 'x-forwarded-for': forwardedFor } };
    const hops = proxyAddr.all(request as unknown as IncomingMessage, isTrusted);
    return {
      address: hops.map(withoutPort).findLast(isIP) ?? remoteAddress,
      viaTrustedProxy: hops.length > 1 || isTrusted(remoteAddress, 0),
    };
  };
}
