import { isAscii } from 'node:buffer';

/** To the detector, `utf-8-sig` and `utf-16` are those with a byte order mark. */
const ENCODINGS = ['utf-8', 'utf-8-sig', 'utf-16', 'utf-16le', 'utf-16be', 'gb18030', 'windows-1251', 'windows-1252'];

const SAMPLE_BYTES = 512 * 1024;
const EXCERPT_BYTES = 1_024;
/** Even, so that UTF-16 is never cut inside a character. */
const BLOCK_BYTES = 256;

/** The first cells and path segments that are not ASCII. Rows of dates and numbers would outweigh them. */
function excerptOf(sample: Buffer): string {
  const pieces = sample.toString('latin1', 0, SAMPLE_BYTES).split(/(?<=[\n\r\t,;/])/);
  const telling = pieces.filter((piece) => /[\0\x80-\xff]/.test(piece));
  // One broken byte rules UTF-8 out for the detector, and logs hold the odd one. A short excerpt seldom meets it.
  return telling.join('').slice(0, EXCERPT_BYTES);
}

/** The detector does not give a mark's byte order, and without a mark gets it wrong for rows of digits. */
function utf16Of(sample: Buffer): string {
  const isBigEndian = sample[0] === 0xfe || (sample[0] !== 0xff && sample.indexOf(0) % 2 === 0);
  return isBigEndian ? 'utf-16be' : 'utf-16le';
}

async function decoderFor(sample: Buffer): Promise<InstanceType<typeof TextDecoder>> {
  // Its models are large, and only a thread that reads a file needs them.
  const { detect } = await import('jschardet');
  const { encoding } = detect(excerptOf(sample), { detectEncodings: ENCODINGS });
  const name = (encoding ?? 'utf-8').toLowerCase();
  return new TextDecoder(name.startsWith('utf-16') ? utf16Of(sample) : name.replace(/-sig$/, ''));
}

/** The length of the whole blocks of ASCII that `bytes` begins with. A zero byte may be half of a UTF-16 character. */
function asciiLength(bytes: Buffer): number {
  for (let length = 0; ; length += BLOCK_BYTES) {
    const block = bytes.subarray(length, length + BLOCK_BYTES);
    if (block.length < BLOCK_BYTES || !isAscii(block) || block.includes(0)) return length;
  }
}

/** ASCII says nothing about the encoding, so the detector's sample begins where it ends, however late that is. */
async function* decodeChunks(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let sample = Buffer.alloc(0);
  for await (const chunk of chunks) {
    if (decoder) {
      yield decoder.decode(chunk, { stream: true });
      continue;
    }
    sample = Buffer.concat([sample, chunk]);
    const length = asciiLength(sample);
    if (length) yield sample.toString('latin1', 0, length);
    sample = sample.subarray(length);
    if (sample.length < SAMPLE_BYTES) continue;
    decoder = await decoderFor(sample);
    yield decoder.decode(sample, { stream: true });
    sample = Buffer.alloc(0);
  }
  decoder ??= await decoderFor(sample);
  // Streaming also keeps Node off its fast path for windows-1252, which in some versions decodes Latin-1.
  yield decoder.decode(sample, { stream: true }) + decoder.decode();
}

/** Text in UTF-8, UTF-16, GB18030, Windows-1251 or Windows-1252, with every kind of line end as `\n`. */
export async function* decodeText(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let held = '';
  for await (const piece of decodeChunks(chunks)) {
    const text = held + piece;
    // A final CR may be half of a line end. Two of them come of converting a Windows file twice.
    held = /\r{0,2}$/.exec(text.slice(-2))?.[0] ?? '';
    yield text.slice(0, text.length - held.length).replace(/\r\r?\n|\r/g, '\n');
  }
}
