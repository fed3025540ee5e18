import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { candidateOrigins, unusualOrigin } from '@/lib/sites/model/site-origins';
import { echoTests } from '@/lib/sites/names/titles/echoes';
import { readPageHead } from '@/lib/sites/names/titles/page-head';
import { shortTitle } from '@/lib/sites/names/titles/short-title';

const headOf = (html: string) => readPageHead(Buffer.from(html));

describe('a page’s title', () => {
  test.each([
    ['<TITLE data-rh="true">\n  Q&amp;A &#8211; &lt;b&gt;\n</TITLE>', 'Q&A – <b>'],
    ['<title>a <b> c</title>', 'a <b> c'],
    ['<!-- <title>No</title> --><script>"<title>No</title>"</script><title>Yes</title>', 'Yes'],
    ['<body><svg><title>Icon</title></svg><svg/><title>Streamed late</title><title>Second</title>', 'Streamed late'],
    ['<svg><title>Icon</title></svg>', ''],
    ['<title>Never closed<body>Text', ''],
    ['<title></title><meta property="og:title" content="Shared">', 'Shared'],
    ['\ufeff<meta charset="gbk"><title>你好\u202e\0</title>', '你好'],
    ['<meta charset="nonsense"><title>é</title>', 'é'],
    ['<meta charset="hz-gb-2312"><title>Unreadable</title>', ''],
  ])('of %j is %j', (html, title) => expect(headOf(html).title).toBe(title));

  test('is looked for past any number of tags, but not ever deeper inside them', () => {
    expect(headOf(`${'<p>a<br><img><b>b</b>'.repeat(1_000)}<title>Late</title>`).title).toBe('Late');
    expect(headOf(`<title>Early</title>${'<div>'.repeat(1_000)}`).title).toBe('Early');
    expect(headOf(`${'<div>'.repeat(1_000)}<title>Deep</title>`).title).toBe('');
  });

  test('is one short line of text whatever the bytes', () => {
    const pieces = fc.oneof(
      fc.constantFrom('<title>', '</title>', '<svg>', '&#0;', '&#xd800;', '\n', ' | '),
      fc.string({ unit: 'binary' }),
    );
    fc.assert(
      fc.property(fc.array(pieces), (parts) => {
        expect(shortTitle(headOf(`<title>${parts.join('')}</title>`), 'Home')).toMatch(/^[^\p{Cc}\p{Cs}]{0,200}$/u);
      }),
    );
  });

  test.each([
    ['Post | Blog', 'Blog', 'Post'],
    ['Vue - a guide - Blog', 'Blog - Thoughts', 'Vue - a guide'],
    ['Post – Blog – Thoughts', 'Blog – Thoughts', 'Post'],
    ['Post · Blog', 'Home · Blog', 'Post'],
    ['Acme: all of it | Pricing', 'Acme: all of it', 'Pricing'],
    ['你好-我的博客', '我的博客', '你好'],
    ['Rust | Go', 'Blog', 'Rust | Go'],
    ['My Blog', 'Blog', 'My Blog'],
    ['Blog | Thoughts', 'Blog | Thoughts', 'Blog | Thoughts'],
  ])('%j, on a site called %j, is listed as %j', (title, home, short) => {
    expect(shortTitle(headOf(`<title>${title}</title>`), home)).toBe(short);
  });

  test.each(['og:site_name" content="Blog', 'og:title" content="Post'])('loses the site’s name by %s', (meta) => {
    expect(shortTitle(headOf(`<title>Post | Blog</title><meta property="${meta}">`), null)).toBe('Post');
  });
});

test.each([
  ['/posts/7', 'Hello', []],
  ['/search/buy-pills', 'Search: Buy Pills', ['/X/buy-pills', '/search/buy-X', '/search/X-pills']],
  ['/?pills', 'Pills', ['/?X']],
  ['/s/cafe.html', 'Café', ['/s/X.html']],
  ['/s/pills.example', 'pills.example', ['/s/pills.X', '/s/X.example']],
  ['/?id=1&p=pills', 'Pills', ['/?id=1&p=X']],
  ['/s/%C2%F2%D2%A9', '买药', ['/s/X']],
])('%s called %j is tested for an echo with %j', (page, title, tests) => {
  expect(echoTests(page, title, 'X').flat()).toEqual(tests);
});

test('a port that a browser claimed is tried last, and an alias only where the owner typed it', () => {
  const site = { domain: 'example.com', aliases: ['localhost'] };
  const usual = ['https://example.com', 'https://www.example.com', 'http://example.com', 'http://www.example.com'];
  const seenOrigin = 'http://example.com:8080';
  expect(candidateOrigins(site, { typedOrigin: null, seenOrigin })).toEqual([...usual, seenOrigin]);
  expect(candidateOrigins(site, { typedOrigin: 'https://former.example', seenOrigin: null })).toEqual(usual);
  expect(candidateOrigins(site, { typedOrigin: 'http://localhost:4000', seenOrigin })).toEqual([
    'http://localhost:4000',
  ]);
  expect(unusualOrigin(site, 'http://localhost:4000')).toBeUndefined();
});
