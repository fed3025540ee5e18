import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pageOf } from '@/lib/protocol/page';
import { isUnsafeName } from '@/lib/sites/model/page-name';
import { SITE_DEFAULTS } from '@/lib/sites/model/site';
import { CUT_ROUTES, WHOLE_PAGES } from '@/tests/support/route-cases';
import { releasedPageOf } from '@/tests/support/released-page';

const page = (address: string) => pageOf(address, SITE_DEFAULTS.keepParams);

test.each(CUT_ROUTES)('%s is %s, and its earlier name is unsafe', (address, expected) => {
  expect(page(address)).toBe(expected);
  expect(isUnsafeName(releasedPageOf(address))).toBe(true);
});

test.each(WHOLE_PAGES)('%s is kept whole', (address) => {
  expect(page(address)).toBe(address);
  expect(isUnsafeName(address)).toBe(false);
});

const PIECES = [...'/&=#?;% ab你', 'abc', 'index.html', '%3D', '%26', '%2F', '%25', '%20', '%61', '3D', '\u0338'];
const anyRoute = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 14 }).map((text) => `/#/${text}`);

test('no page that the tracker works out is refused as a name', () => {
  fc.assert(
    fc.property(anyRoute, (address) => !isUnsafeName(page(address))),
    { numRuns: 5_000 },
  );
});

test('an earlier name is unsafe only where the address is another page today', () => {
  fc.assert(
    fc.property(anyRoute, (address) => {
      const earlier = releasedPageOf(address);
      return !isUnsafeName(earlier) || page(address) !== earlier;
    }),
    { numRuns: 5_000 },
  );
});

const segment = fc.oneof(
  fc.string({ unit: fc.constantFrom(...'aZ9-_é你😀'), minLength: 1 }),
  fc.constantFrom('q&a', 'YWJjZA==', 'YWJjZGU='),
);
const route = fc.array(segment, { maxLength: 4 }).map((segments) => `/#/${encodeURI(segments.join('/'))}`);

test('whatever follows a route as an anchor, a query or parameters changes nothing', () => {
  const name = fc.stringMatching(/^[a-zA-Z_][\w.-]{0,12}$/);
  const value = fc.tuple(fc.stringMatching(/^\w$/), fc.string({ unit: 'grapheme' })).map((parts) => parts.join(''));
  const separator = fc.constantFrom('/', '&', '/&', '#', '?');
  const encoding = fc.constantFrom<(text: string) => string>(String, encodeURI, encodeURIComponent);
  fc.assert(
    fc.property(route, separator, name, value, encoding, (address, before, key, text, encode) => {
      expect(page(address + before + encode(`${key}=${text}`))).toBe(page(address));
    }),
    { numRuns: 2_000 },
  );
});

test('a route without any of those is the page that it always was', () => {
  fc.assert(fc.property(route, (address) => page(address) === releasedPageOf(address)));
});
