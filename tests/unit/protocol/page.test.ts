import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { formatHash, hashPage, pageOf, pageOfParts, parseHash, sortParams } from '@/lib/protocol/page';
import { SITE_DEFAULTS } from '@/lib/sites/model/site';

const page = (address: string) => pageOf(address, SITE_DEFAULTS.keepParams);

describe('page identity', () => {
  it.each([
    [['/', '/index.html', '/#/', '/?utm_source=x#top', '', 'https://example.com', '/#!/'], '/', '2a0c975e'],
    [['/a', '/a/', '/a/index.html', '/a?from=singlemessage', 'a', '/a//index.htm', '/b/../a'], '/a', '70d2182d'],
    [['/你好', '/%E4%BD%A0%E5%A5%BD/', 'HTTPS://example.com:8443/你好#节'], '/你好', 'c9a70b60'],
    [['/?x=1&p=7', '/?p=7&p=8', '/?id=&p=%37', 'http://example.com?p=7'], '/?p=7', '77ab1361'],
    [['/#/guide/?id=install', '/#!/guide/index.html'], '/#/guide', 'a37f2910'],
    [['/100%'], '/100%', 'ca75f820'],
  ])('%j is %s', (addresses, expected, hash) => {
    expect(addresses.map(page)).toEqual(addresses.map(() => expected));
    expect(formatHash(hashPage(expected))).toBe(hash);
  });

  it.each([
    ['/About', '/About'],
    ['/cafe\u0301', '/caf\u00e9'],
    ['/a%2Fb', '/a%2Fb'],
    ['/a%2520b', '/a%20b'],
    ['/myindex.html', '/myindex.html'],
    ['/index.html/', '/index.html'],
    ['//a', '//a'],
    ['/?p=&p=7', '/'],
    ['capacitor://localhost', '/'],
    ['capacitor://localhost/a/#/b', '/a#/b'],
    ['/a/?tid=2&article=a+b#/c/', '/a?article=a b&tid=2#/c'],
  ])('%s is %s', (address, expected) => {
    expect(page(address)).toBe(expected);
  });

  it('counts two pages with one hash as one', () => {
    expect(['/posts/124348', '/posts/1014402'].map(hashPage).map(formatHash)).toEqual(['fe839428', 'fe839428']);
  });

  it('gives a page for any text', () => {
    fc.assert(fc.property(fc.string({ unit: 'binary' }), (text) => page(text).startsWith('/')));
  });

  it('is the same on the server as from a browser’s location', () => {
    const addresses = fc.webUrl({ withQueryParameters: true, withFragments: true });
    const params = sortParams(SITE_DEFAULTS.keepParams);
    fc.assert(fc.property(addresses, (address) => page(address) === pageOfParts(new URL(address), params)));
  });

  it('does not depend on how an address is spelt', () => {
    const segment = fc.string({ unit: fc.constantFrom(...'aZ9-_é你😀'), minLength: 1 });
    const ending = fc.constantFrom('', '/', '//', '/index.html', '/?utm_source=x', '#top');
    fc.assert(
      fc.property(fc.array(segment, { minLength: 1 }), ending, (segments, end) => {
        const path = `/${segments.join('/')}`;
        expect(page(encodeURI(path.normalize('NFD')) + end)).toBe(path);
      }),
    );
  });

  it('writes and reads hashes', () => {
    fc.assert(fc.property(fc.nat(2 ** 32 - 1), (hash) => parseHash(formatHash(hash)) === hash));
    expect(['', '2a0c975', '2a0c975g', '2a0c975e0'].map(parseHash)).toEqual([null, null, null, null]);
  });
});
