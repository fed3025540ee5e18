import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createPeerResolver } from '@/lib/server/entry/client-address';
import { readSettings } from '@/lib/server/settings';

const resolve = createPeerResolver(['127.0.0.0/8', '10.0.0.0/8', 'fc00::/7']);

test.each([
  ['a stranger’s header is ignored', '198.51.100.9', '192.0.2.1', '198.51.100.9'],
  ['a proxy’s is believed', '127.0.0.1', '192.0.2.1', '192.0.2.1'],
  ['what the client wrote before it is not', '127.0.0.1', '203.0.113.5, 192.0.2.1', '192.0.2.1'],
  ['a chain of proxies is followed', '127.0.0.1', '203.0.113.5, 192.0.2.1, 10.1.1.1', '192.0.2.1'],
  ['an IPv4 proxy on an IPv6 socket', '::ffff:127.0.0.1', '2001:db8::1', '2001:db8::1'],
  ['an IPv6 proxy', 'fd00::1', '[2001:db8::1]:443', '2001:db8::1'],
  ['a port is dropped', '127.0.0.1', '192.0.2.1:5000', '192.0.2.1'],
  ['no header', '127.0.0.1', undefined, '127.0.0.1'],
  ['a hop that is no address ends the chain', '127.0.0.1', '192.0.2.1, unknown', '127.0.0.1'],
])('%s', (_name, socket, header, client) => {
  expect(resolve(socket, header).address).toBe(client);
});

test('nobody is trusted by default', () => {
  expect(createPeerResolver([])('127.0.0.1', '192.0.2.1')).toEqual({ address: '127.0.0.1', viaTrustedProxy: false });
});

test('nothing a client writes changes the address that its proxy appends', () => {
  const anything = fc.oneof(fc.string(), fc.ipV4(), fc.ipV6());
  fc.assert(
    fc.property(fc.array(anything), (hops) => {
      expect(resolve('127.0.0.1', [...hops, '192.0.2.1'].join(', ')).address).toBe('192.0.2.1');
      expect(() => resolve('127.0.0.1', hops.join(','))).not.toThrow();
    }),
  );
});

test.each([
  ['loopback', '::1', '10.0.0.1'],
  ['private', '172.31.0.1', '127.0.0.1'],
  ['private', 'fd00::1', 'fe80::1'],
  ['loopback, private', '::ffff:192.168.1.1', '172.32.0.1'],
  ['198.51.100.9', '198.51.100.9', '198.51.100.10'],
  ['198.51.100.9/24', '198.51.100.10', '198.51.101.9'],
  ['2001:db8::1', '2001:db8::1', '2001:db8::2'],
  ['fe80::/10', 'fe80::1%br-lan', '2001:db8::1'],
  ['0.0.0.0/0', '203.0.113.5', '2001:db8::1'],
  ['::/0', 'fd00::1', '203.0.113.5'],
])('FOOTFALL_TRUST_PROXY=%s believes %s and not %s', (setting, proxy, stranger) => {
  const peerOf = createPeerResolver(readSettings({ FOOTFALL_TRUST_PROXY: setting }).trustedProxies);
  expect(peerOf(proxy, '192.0.2.1')).toEqual({ address: '192.0.2.1', viaTrustedProxy: true });
  expect(peerOf(proxy, undefined)).toEqual({ address: proxy, viaTrustedProxy: true });
  expect(peerOf(stranger, '192.0.2.1')).toEqual({ address: stranger, viaTrustedProxy: false });
});

test('only the last 16 hops are followed', () => {
  const hops = Array.from({ length: 20 }, (_, index) => `10.0.0.${20 - index}:80`);
  expect(resolve('127.0.0.1', hops.join(', ')).address).toBe('10.0.0.16');
});
