import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_JSON_DEPTH, parseJson, readBody } from '@/lib/http/body';

const nested = (depth: number) => Buffer.from('['.repeat(depth) + ']'.repeat(depth));

test('JSON is read as JSON.parse reads it, whatever its strings hold', () => {
  const awkward = fc.string({ unit: fc.constantFrom('[', '{', '"', '\\'), maxLength: 300, size: 'max' });
  fc.assert(
    fc.property(fc.tuple(awkward, fc.jsonValue({ maxDepth: 5 })), (value) => {
      expect(parseJson(Buffer.from(JSON.stringify(value)))).toEqual(JSON.parse(JSON.stringify(value)));
    }),
  );
});

test('nesting is limited, and an error never quotes the body', () => {
  expect(parseJson(nested(MAX_JSON_DEPTH))).toHaveLength(1);
  expect(() => parseJson(nested(MAX_JSON_DEPTH + 1))).toThrow('nested');
  expect(() => parseJson(Buffer.from('private words'))).toThrow(/^The body is not JSON\.$/);
});

test('an endless body is given up at the limit', async () => {
  let chunksRead = 0;
  const body = new ReadableStream({ pull: (stream) => stream.enqueue(new Uint8Array(++chunksRead && 100)) });
  const request = new Request('http://footfall.test', { method: 'POST', body, duplex: 'half' } as RequestInit);
  await expect(readBody(request, 1_000)).rejects.toMatchObject({ status: 413 });
  expect(chunksRead).toBeLessThan(15);
});

test('a body that breaks off is the caller’s fault', async () => {
  const body = new ReadableStream({ pull: (controller) => controller.error(new Error('aborted')) });
  const request = new Request('http://footfall.test', { method: 'POST', body, duplex: 'half' } as RequestInit);
  await expect(readBody(request, 100)).rejects.toMatchObject({ status: 400, code: 'body_incomplete' });
});
