import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isRequestError } from '@/lib/common/errors';
import { MAX_SITEMAP_BYTES, readAddressFile } from '@/lib/sites/names/address-file';
import { normaliseDomain, typedPage } from '@/lib/sites/model/domains';
import { SITE_DEFAULTS } from '@/lib/sites/model/site';

const site = { ...SITE_DEFAULTS, key: 1, id: 'site', domain: 'example.com', simulated: false };
const pagesIn = async (file: string | Buffer) =>
  (await readAddressFile(Buffer.from(file), site)).addresses.map((address) => typedPage(address, site));

describe('domains', () => {
  test.each([
    ['Example.COM.', 'example.com'],
    ['https://www.example.com:8443/a?b#c', 'www.example.com'],
    ['//example.com/', 'example.com'],
    ['例子。中国', 'xn--fsqu00a.xn--fiqs8s'],
    ['localhost:4000', 'localhost'],
    ['192.168.1.5:80', '192.168.1.5'],
    ['http://[::1]:3000', '[::1]'],
    ['::1', '[::1]'],
  ])('%s is %s', (typed, domain) => expect(normaliseDomain(typed)).toBe(domain));

  test.each([
    '',
    '12',
    '/about',
    'a b',
    'me@example.com',
    'ftp://example.com',
    '*.example.com',
    'a..b',
    'a.com,b.com',
    '<b>',
    'a'.repeat(64),
  ])('"%s" is no domain', (typed) => expect(normaliseDomain(typed)).toBeNull());

  test('what is normalised stays as it is', () => {
    fc.assert(
      fc.property(fc.oneof(fc.webUrl(), fc.ipV6(), fc.string()), (typed) => {
        const domain = normaliseDomain(typed);
        if (domain !== null) expect(normaliseDomain(domain)).toBe(domain);
      }),
    );
  });
});

describe('sitemaps and lists', () => {
  const SITEMAP = `<?xml version="1.0" encoding="UTF-8"?>
    <?xml-stylesheet href="/sitemap.xsl"?>
    <urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:image="urn:image">
      <!-- <url><loc>https://example.com/draft</loc></url> -->
      <url><loc> https://example.com/&#x4F60;好/ </loc><image:image><image:loc>https://example.com/a.png</image:loc></image:image></url>
      <url><loc><![CDATA[https://example.com/?x=1&p=7]]></loc><lastmod>2025-03-10</lastmod></url>
      <url><loc>https://example.com/a,b c?x=1&amp;id=2</loc></url>
    </urlset>`;
  const PAGES = ['/你好', '/?p=7', '/a,b c?id=2'];

  test.each<[string, string | Buffer]>([
    ['a sitemap', SITEMAP],
    ['with a byte order mark', `\ufeff${SITEMAP}`],
    ['in UTF-16', Buffer.from(`\ufeff${SITEMAP}`, 'utf16le')],
    ['gzipped', gzipSync(SITEMAP)],
    ['with a prefix on its tags', SITEMAP.replace(/<(\/?)(urlset|url|loc)\b/g, '<$1s:$2')],
    ['a list', 'https://example.com/你好/\r\n\r\n/?p=7\r\nexample.com/a,b c?id=2'],
    ['a bulleted list', '- /你好\n* <https://example.com/?p=7>\n3. "/a,b c?id=2",'],
    ['rows from a spreadsheet', 'Page\tViews\n/你好\t12\n/?p=7\t3\n/a,b c?id=2\t1'],
    ['a CSV file', 'Title,URL,Views\nHello,/你好,12\n,/?p=7,3\nA,"/a,b c?id=2",1'],
    ['rows with semicolons and no header', '/你好;12\n/?p=7;3\n/a,b c?id=2;1'],
    ['URLs on one line', 'https://example.com/你好, https://example.com/?p=7 https://example.com/a,b c?id=2'],
  ])('%s', async (_, file) => expect(await pagesIn(file)).toEqual(PAGES));

  test.each<[string, string | Buffer]>([
    ['cut short', SITEMAP.slice(0, -40)],
    ['in parts', '\n'.repeat(400_001)],
    ['a web page', '<html><body>'],
    ['not a sitemap', '<rss/>'],
    ['entities', '<!DOCTYPE u [<!ENTITY a "b">]><urlset></urlset>'],
    ['damaged', gzipSync(SITEMAP).subarray(0, 60)],
    ['unpacks to more', gzipSync(Buffer.alloc(MAX_SITEMAP_BYTES + 1))],
    ['not a text file', Buffer.from('PK\x03\x04\x14\0 and so on, as a zip file goes on for quite a while')],
  ])('refused as %s', (cause, file) => expect(pagesIn(file)).rejects.toThrow(cause));

  test('a list whose every path holds a comma is no table', async () => {
    expect(await pagesIn('/news,1.html\n/news,2.html')).toEqual(['/news,1.html', '/news,2.html']);
  });

  test.each([
    ["/tags/rock-'n'", "/tags/rock-'n'"],
    ['/api/Vec<T>', '/api/Vec<T>'],
    ['"/api/Vec<T>",', '/api/Vec<T>'],
    ["'/about',", '/about'],
    ['- <https://example.com/about>', '/about'],
  ])('the line %s names %s', async (line, page) => expect(await pagesIn(line)).toEqual([page]));

  test('any damage gives pages or an error fit to show', async () => {
    const position = fc.nat(SITEMAP.length);
    await fc.assert(
      fc.asyncProperty(position, position, fc.string({ unit: 'binary' }), async (from, to, text) => {
        const outcome = await pagesIn(SITEMAP.slice(0, from) + text + SITEMAP.slice(to)).catch((error) => error);
        expect(Array.isArray(outcome) || isRequestError(outcome)).toBe(true);
      }),
      { numRuns: 500 },
    );
  });
});
