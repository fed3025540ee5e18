import { expect, test } from 'vitest';
import { decodeText } from '@/lib/common/decode-text';

const CHUNK_BYTES = 65_537;
const rows = (count: number) => '2025-03-01,/posts/hello,12\n'.repeat(count);

async function* chunksOf(bytes: Buffer) {
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield bytes.subarray(at, at + CHUNK_BYTES);
}

async function decoded(...parts: (string | Buffer)[]) {
  let text = '';
  for await (const piece of decodeText(chunksOf(Buffer.concat(parts.map((part) => Buffer.from(part)))))) text += piece;
  return text;
}

const WORDS = [
  ['UTF-8', '/关于我们/é😀', Buffer.from('/关于我们/é😀')],
  ['GBK', '/关于我们', Buffer.from('2fb9d8d3daced2c3c7', 'hex')],
  ['GB18030 beyond GBK', '/关于我们😀', Buffer.from('2fb9d8d3daced2c3c79439fc36', 'hex')],
  ['Windows-1251', '/новости', Buffer.from('2fedeee2eef1f2e8', 'hex')],
  ['Windows-1252', '/l’été-à-paris', Buffer.from('/l\x92été-à-paris', 'latin1')],
] as const;

test.each(WORDS)('%s is read however late its first word comes', async (_name, word, bytes) => {
  for (const before of [0, 37, 19_418, 100_000]) {
    expect((await decoded(rows(before), bytes, ',1\n')).slice(rows(before).length)).toBe(`${word},1\n`);
  }
});

test.each(WORDS)('%s is read where its words are few among many rows', async (_name, word, bytes) => {
  const text = await decoded(...Array.from({ length: 100 }, () => [bytes, ',1\n', rows(300)]).flat());
  expect(text.split(`${word},1\n`)).toHaveLength(101);
});

test.each([
  ['with a mark', `\uFEFF${'关于我们'.repeat(20)}`],
  ['with a mark and one letter', '\uFEFFa'],
  ['without a mark or many letters', '日期,浏览量\n2025-03-01,1234\n2025-03-02,5678\n'],
  ['without a mark', `${rows(30_000)}/关于我们`],
])('UTF-16 %s is read in both byte orders', async (_name, text) => {
  for (const bytes of [Buffer.from(text, 'utf16le'), Buffer.from(text, 'utf16le').swap16()]) {
    expect((await decoded(bytes)) === text.replace('\uFEFF', '')).toBe(true);
  }
});

test('a broken byte further down a UTF-8 log spoils only itself', async () => {
  const titles = Array.from({ length: 12 }, (_, at) => `/${at},关于我们${at}\n`).join('');
  expect(await decoded(titles, Buffer.from([0xe5]), '\n', titles)).toBe(`${titles}\uFFFD\n${titles}`);
});

test('GBK is read where its only word is short and comes in every row', async () => {
  const row = ['2025-03-01,/', Buffer.from('cbe3b7a8', 'hex'), ',12\n'];
  expect(await decoded(...Array(300).fill(row).flat())).toBe('2025-03-01,/算法,12\n'.repeat(300));
});

test('UTF-16 with a mark is read wherever the detector’s excerpt ends', async () => {
  for (let before = 0; before < 80; before++) {
    const text = `${'a'.repeat(before)},/上海😀,/本站高级\n`.repeat(3);
    expect(await decoded(Buffer.from(`\uFEFF${text}`, 'utf16le'))).toBe(text);
  }
});

test('NULs that pad a cell do not hide UTF-8', async () => {
  const text = `${rows(9)}/a,Home\0\0\0\n/你好,标题\0\n`;
  expect(await decoded(text)).toBe(text);
});

test('an empty file is empty text', async () => expect(await decoded()).toBe(''));

test.each([rows(2_000), '/关于我们\n'.repeat(2_000)])('text comes before the file has ended (%#)', async (chunk) => {
  async function* endless() {
    for (;;) yield Buffer.from(chunk);
  }
  expect((await decodeText(endless()).next()).value.slice(0, 20)).toBe(chunk.slice(0, 20));
});
