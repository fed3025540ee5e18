import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';
import { LRUCache } from 'lru-cache';
import type { Peer } from '@/lib/api/dispatch';

/** Set by the entry on everything it passes to Next, whatever the caller sent. */
export const CLIENT_HEADER = 'x-footfall-client';
export const TRUSTED_PROXY_HEADER = 'x-footfall-trusted-proxy';

/** Hops of X-Forwarded-For that are looked at, so that a long header costs no more than a short one. */
const MAX_HOPS = 16;

/** Some proxies write `1.2.3.4:5678` or `[::1]:5678`. */
function withoutPort(hop: string): string {
  return /^\[(.+)\](?::\d+)?$/.exec(hop)?.[1] ?? /^([\d.]+):\d+$/.exec(hop)?.[1] ?? hop;
}

export type PeerResolver = (socketAddress: string, forwardedFor: string | undefined) => Peer;

/**
 * The client is the last address in X-Forwarded-For that is not a trusted proxy. Anything to its left was written by
 * the client itself.
 */
export function createPeerResolver(trustedProxies: readonly string[]): PeerResolver {
  if (!trustedProxies.length) return (address) => ({ address, viaTrustedProxy: false });
  const ranges = trustedProxies.map((range) => ipaddr.parseCIDR(range));
  // Holds proxies only: a visitor's address is never kept here.
  const knownProxies = new LRUCache<string, true>({ max: 1_000 });

  function isTrusted(text: string): boolean {
    if (knownProxies.has(text)) return true;
    if (!isIP(text)) return false;
    const address = ipaddr.process(text.replace(/%.*/, ''));
    const isProxy = ranges.some((range) => range[0].kind() === address.kind() && address.match(range));
    if (isProxy) knownProxies.set(text, true);
    return isProxy;
  }

  return (socketAddress, forwardedFor) => {
    if (!isTrusted(socketAddress)) return { address: socketAddress, viaTrustedProxy: false };
    let address = socketAddress;
    for (const written of forwardedFor?.split(',').slice(-MAX_HOPS).reverse() ?? []) {
      const hop = withoutPort(written.trim());
      if (!isIP(hop)) break;
      address = hop;
      if (!isTrusted(hop)) break;
    }
    return { address, viaTrustedProxy: true };
  };
}
