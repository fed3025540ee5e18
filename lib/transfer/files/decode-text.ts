import { isAscii } from 'node:buffer';

const SAMPLE_BYTES = 512 * 1024;

function occurrences(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}

function guessEncoding(sample: Buffer, isStart: boolean): string {
  if (isStart) {
    const start = sample.toString('latin1', 0, 400);
    if (start.startsWith('\xef\xbb\xbf')) return 'utf-8';
    if (start.startsWith('\xff\xfe')) return 'utf-16le';
    if (start.startsWith('\xfe\xff')) return 'utf-16be';
    // Without a mark, UTF-16 shows in the zero bytes beside digits and separators.
    const zeros = [0, 1].map((parity) => [...start].filter((byte, at) => byte === '\0' && at % 2 === parity).length);
    const [even = 0, odd = 0] = zeros;
    if (Math.max(even, odd) > start.length / 8) return odd > even ? 'utf-16le' : 'utf-16be';
  }
  const decoded = (encoding: string): string => new TextDecoder(encoding).decode(sample, { stream: true });
  // Logs hold the odd broken byte in a title, which must not make the whole file something else.
  const asUtf8 = decoded('utf-8');
  if (occurrences(asUtf8, /\uFFFD/g) * 10 <= occurrences(asUtf8, /[\x80-\uFFFC]/g)) return 'utf-8';
  // Common Chinese characters are pairs of high bytes; accented Latin letters mostly stand alone.
  const bytes = sample.toString('latin1');
  const isMostlyPairs = occurrences(bytes, /[\x81-\xfe][\x80-\xfe]/g) * 4 > occurrences(bytes, /[\x80-\xff]/g);
  if (isMostlyPairs || /[\x81-\xfe]\d[\x81-\xfe]\d/.test(bytes)) return 'gb18030';
  return 'windows-1252';
}

/** The encoding is chosen where the first byte beyond ASCII comes, as everything before it reads the same in all. */
async function* decodeChunks(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let sample = Buffer.alloc(0);
  let isStart = true;
  for await (const chunk of chunks) {
    if (decoder) {
      yield decoder.decode(chunk, { stream: true });
      continue;
    }
    sample = Buffer.concat([sample, chunk]);
    if (sample.length < SAMPLE_BYTES) continue;
    if (isAscii(sample) && !sample.includes(0)) yield sample.toString('latin1');
    else yield (decoder = new TextDecoder(guessEncoding(sample, isStart))).decode(sample, { stream: true });
    sample = Buffer.alloc(0);
    isStart = false;
  }
  // Streaming also keeps Node off its fast path for windows-1252, which in some versions decodes Latin-1.
  decoder ??= new TextDecoder(guessEncoding(sample, isStart));
  yield decoder.decode(sample, { stream: true }) + decoder.decode();
}

/** Text in UTF-8, UTF-16, GB18030 or Windows-1252, with every kind of line end as `\n`. */
export async function* decodeText(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let held = '';
  for await (const piece of decodeChunks(chunks)) {
    const text = held + piece;
    // A final CR may be half of a line end. Two of them come of converting a Windows file twice.
    held = /\r{0,2}$/.exec(text.slice(-2))?.[0] ?? '';
    yield text.slice(0, text.length - held.length).replace(/\r\r?\n|\r/g, '\n');
  }
}
