import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toFrameOrigin } from '@/lib/accounts/frame-origins';
import { withoutBasePath } from '@/lib/paths';

test.each([
  ['/stats', '/'],
  ['/stats/', '/'],
  ['/stats?range=7d', '/?range=7d'],
  ['/stats/stats/a', '/stats/a'],
  ['/statsx/a', '/statsx/a'],
  ['/api/health', '/api/health'],
])('under /stats, %s is %s', (path, route) => expect(withoutBasePath('/stats', path)).toBe(route));

test.each([
  ['example.com', 'https://example.com'],
  ['HTTPS://Example.com:443/a/page?x#y', 'https://example.com'],
  ['http://localhost:4000/', 'http://localhost:4000'],
  ['localhost:4000', 'http://localhost:4000'],
  ['blog', null],
  ['例子.中国', 'https://xn--fsqu00a.xn--fiqs8s'],
  ...[
    '',
    '*',
    '*.example.com',
    "'self'",
    'a.com;script-src',
    'a.com b.com',
    'ftp://a.com',
    'a.com@b.com',
    'data:,',
  ].map((text) => [text, null]),
])('"%s" names the origin %s', (text, origin) => expect(toFrameOrigin(text)).toBe(origin));

test('no text becomes more than one source of a policy', () => {
  fc.assert(
    fc.property(fc.string(), fc.constantFrom('', 'https://a'), (text, start) => {
      expect(toFrameOrigin(start + text) ?? '').toMatch(/^[a-z0-9.:/-]*$/);
    }),
  );
});
