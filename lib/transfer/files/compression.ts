import { pipeline, type Transform } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { fileRefusal } from './file-refusals';

export const ZLIB_OPTIONS = { chunkSize: 64 * 1024 };

export function isGzip(head: Uint8Array): boolean {
  return head[0] === 0x1f && head[1] === 0x8b;
}

/** `chunks` passed through a zlib stream. Its complaints about the data become refusals that name the file. */
export async function* through(
  chunks: AsyncIterable<Uint8Array | string>,
  zlib: Transform,
  name: string,
): AsyncGenerator<Buffer> {
  try {
    // A failure anywhere in the pipeline also fails its last stream, which is read here.
    yield* pipeline(chunks, zlib, () => {});
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).code?.startsWith('Z_')) throw error;
    throw fileRefusal('cutShort', { file: name });
  }
}

export function gunzipped(chunks: AsyncIterable<Uint8Array>, name: string): AsyncGenerator<Buffer> {
  return through(chunks, createGunzip(ZLIB_OPTIONS), name);
}

export async function* withinSize(chunks: AsyncIterable<Buffer>, maxBytes: number): AsyncGenerator<Buffer> {
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > maxBytes) throw fileRefusal('unpacksTooLarge', { max: maxBytes });
    yield chunk;
  }
}
