import { RequestError } from '@/lib/common/errors';

export const MAX_JSON_DEPTH = 64;

export function tooLarge(maxBytes: number): RequestError {
  return new RequestError(413, 'body_too_large', `The body is larger than ${maxBytes} bytes.`);
}

/** A client that leaves is no fault of the server's, and must not be logged as one. */
function cutShort(): never {
  throw new RequestError(400, 'body_incomplete', 'The connection ended before the body did.');
}

/** The chunks of a body, which is given up as soon as it is known to be too large. */
export async function* limitedChunks(request: Request, maxBytes: number): AsyncGenerator<Uint8Array> {
  if (Number(request.headers.get('content-length')) > maxBytes) throw tooLarge(maxBytes);
  const reader = request.body?.getReader();
  if (!reader) return;
  for (let size = 0; ;) {
    const { done, value } = await reader.read().catch(cutShort);
    if (done) return;
    size += value.length;
    if (size > maxBytes) throw tooLarge(maxBytes);
    yield value;
  }
}

export async function readBody(request: Request, maxBytes: number): Promise<Buffer> {
  const chunks = [];
  for await (const chunk of limitedChunks(request, maxBytes)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

const [QUOTE, BACKSLASH, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\[]{}');

function isNestedTooDeeply(bytes: Uint8Array): boolean {
  for (let index = 0, depth = 0; index < bytes.length; index++) {
    const byte = bytes[index];
    if (byte === QUOTE) {
      for (index++; index < bytes.length && bytes[index] !== QUOTE; index++) if (bytes[index] === BACKSLASH) index++;
    } else if (byte === OPEN_ARRAY || byte === OPEN_OBJECT) {
      if (++depth > MAX_JSON_DEPTH) return true;
    } else if (byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) depth--;
  }
  return false;
}

const utf8 = new TextDecoder();

export function parseJson(bytes: Uint8Array): unknown {
  if (isNestedTooDeeply(bytes)) {
    throw new RequestError(400, 'invalid_json', `The JSON is nested more than ${MAX_JSON_DEPTH} levels deep.`);
  }
  try {
    return JSON.parse(utf8.decode(bytes));
  } catch {
    // The parser's own message quotes the body, which may hold someone's words.
    throw new RequestError(400, 'invalid_json', 'The body is not JSON.');
  }
}
