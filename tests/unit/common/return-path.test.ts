import fc from 'fast-check';
import { expect, test } from 'vitest';
import { returnPathOf } from '@/lib/common/return-path';

test.each([
  ['/sites/abc?range=7d&page=2a0c975e', '/sites/abc?range=7d&page=2a0c975e'],
  ['/../people', '/people'],
  ['https://other.example/people', '/'],
  ['//other.example', '/'],
  ['/\\other.example', '/'],
  ['/\t/other.example', '/'],
  ['/.//other.example', '/'],
  ['javascript:alert(1)', '/'],
  ['blob:http://footfall.invalid/x', '/'],
  [`/${'a'.repeat(2_048)}`, '/'],
  [['/people', '/account'], '/'],
  [undefined, '/'],
])('after signing in, %j leads to %s', (asked, path) => {
  expect(returnPathOf(asked)).toBe(path);
});

test('nothing leads off the instance or out of its base path', () => {
  const piece = fc.constantFrom(
    '/',
    '\\',
    '.',
    '..',
    '%2e',
    '%2f',
    '\t',
    '\n',
    '@',
    ':',
    '?',
    '#',
    'http:',
    'other.example',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 8 }), fc.constantFrom('', '/stats'), (pieces, base) => {
      const { href } = new URL(base + returnPathOf(pieces.join('')), 'https://own.example/sign-in');
      expect(href.startsWith(`https://own.example${base}/`)).toBe(true);
    }),
  );
});
