import { isIPv6 } from 'node:net';
import ipaddr from 'ipaddr.js';

/** What limits count an address as. One subscriber has a whole /64 of IPv6 addresses. */
export function subscriberOf(address: string): string {
  if (!address.includes(':') || !isIPv6(address)) return address;
  if (address.startsWith('::ffff:') && address.includes('.')) return address.slice('::ffff:'.length);
  return ipaddr.IPv6.parse(address.replace(/%.*/, '')).parts.slice(0, 4).join(':');
}
