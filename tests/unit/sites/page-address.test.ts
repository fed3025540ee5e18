import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pageOf } from '@/lib/protocol/page';
import { addressOfPage } from '@/lib/sites/model/page-address';

test.each([
  ['/', '/'],
  ['/你好 世界', '/%E4%BD%A0%E5%A5%BD%20%E4%B8%96%E7%95%8C'],
  ['/100%', '/100%25'],
  ['/a%20b', '/a%2520b'],
  ['/c%23/a%2Fb', '/c%23/a%2Fb'],
  ['/%C4%E3%BA%C3', '/%C4%E3%BA%C3'],
  ['/?id=c#+&p=5%', '/?id=c%23%2B&p=5%25'],
  ['/#/指南', '/#/%E6%8C%87%E5%8D%97'],
  ['//other.example/a', '/.//other.example/a'],
  ['/\\other.example', '/%5Cother.example'],
])('the page %s is at %s', (page, address) => {
  expect(addressOfPage(page)).toBe(address);
  expect(pageOf(address, ['id', 'p'])).toBe(page);
});

test('a trailing slash goes before the query', () => {
  expect(['/', '/a', '/a?p=1'].map((page) => addressOfPage(page, true))).toEqual(['/', '/a/', '/a/?p=1']);
});

test('no name makes a link that leaves the site', () => {
  const pieces = fc.array(fc.constantFrom('/', '\\', '\t', '.', '..', '@', ':', '?', '#', '%', '\ud800', 'a', 'http:'));
  fc.assert(
    fc.property(pieces, (parts) => {
      expect(new URL(addressOfPage(parts.join('')), 'https://own.example/a/').origin).toBe('https://own.example');
    }),
  );
});
