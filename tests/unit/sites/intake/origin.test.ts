import { expect, test } from 'vitest';
import { checkOrigin } from '@/lib/sites/intake/origin';

const site = { domain: 'example.com', aliases: ['www.example.org', 'xn--fiqs8s.example', '[::1]'] };

test.each([
  ['https://example.com', undefined],
  ['http://www.example.com:8080', undefined],
  ['https://EXAMPLE.com.', undefined],
  ['https://example.org', undefined],
  ['https://xn--fiqs8s.example', undefined],
  ['http://[::1]:4000', undefined],
  ['https://blog.example.com', 'foreign_origin'],
  ['https://notexample.com', 'foreign_origin'],
  ['https://example.com.evil.example', 'foreign_origin'],
  ['http://localhost:4000', 'foreign_origin'],
  ['https://example.com@evil.example', 'no_origin'],
  ['https://example.com/path', 'no_origin'],
  ['chrome-extension://example.com', 'no_origin'],
  [`https://${'a'.repeat(300)}`, 'no_origin'],
  ['null', 'no_origin'],
  [undefined, 'no_origin'],
])('%s: %s', (origin, reason) => {
  expect(checkOrigin(site, origin)?.reason).toBe(reason);
});

test('localhost counts where it is the domain', () => {
  expect(checkOrigin({ domain: 'localhost', aliases: [] }, 'http://localhost:4000')).toBeUndefined();
});
