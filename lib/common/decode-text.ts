import { isAscii } from 'node:buffer';
import iconv from 'iconv-lite';
import type { Encoding } from './encodings';

/** The detector's name for each encoding that it may find, and the decoder's. The decoder finds UTF-16's byte order itself. */
const DETECTED: Record<string, Encoding> = {
  'utf-8': 'utf-8',
  'utf-8-sig': 'utf-8',
  'utf-16': 'utf-16',
  'utf-16-le': 'utf-16',
  'utf-16-be': 'utf-16',
  gb18030: 'gb18030',
  'windows-1251': 'windows-1251',
  'windows-1252': 'windows-1252',
};

const SAMPLE_BYTES = 512 * 1024;
/** Short, as one broken byte rules UTF-8 out for the detector, and logs hold the odd one. */
const EXCERPT_BYTES = 128;

type Decoder = ReturnType<typeof iconv.getDecoder>;

interface DecodeOptions {
  /** Detected unless given. */
  encoding?: Encoding;
  onDetected?(encoding: Encoding): void;
}

/** Rows of numbers, or one word many times, would outweigh what tells encodings apart. UTF-16 cannot be split so. */
function excerptOf(sample: string): string {
  // A NUL that pads a cell is no sign of UTF-16, where every other byte of a number is one.
  const isWide = /^(\xff\xfe|\xfe\xff)|\0[^\0]\0/.test(sample);
  const cells = isWide ? [sample] : sample.replaceAll('\0', '').split(/(?<=[\n\r\t,;/])/);
  return [...new Set(cells.filter((cell) => /[\0\x80-\xff]/.test(cell)))].join('').slice(0, EXCERPT_BYTES);
}

async function decoderFor(sample: Buffer, { onDetected }: DecodeOptions): Promise<Decoder> {
  // Its models are large, and only a thread that reads a file needs them.
  const { detectAll } = await import('jschardet');
  const guesses = detectAll(excerptOf(sample.toString('latin1')), { detectEncodings: Object.keys(DETECTED) });
  // A lone accent, as in "café", makes a tie in which Cyrillic comes first.
  const best = guesses.findLast(({ confidence }) => confidence === guesses[0]?.confidence);
  const detected = DETECTED[best?.encoding?.toLowerCase() ?? ''] ?? 'utf-8';
  onDetected?.(detected);
  return iconv.getDecoder(detected);
}

/** ASCII reads the same in all of them but UTF-16, so the sample moves on until other bytes are in its first half. */
async function* decodeChunks(chunks: AsyncIterable<Buffer>, options: DecodeOptions): AsyncGenerator<string> {
  let decoder = options.encoding && iconv.getDecoder(options.encoding);
  let unread = Buffer.alloc(0);
  for await (const chunk of chunks) {
    unread = Buffer.concat([unread, chunk]);
    while (!decoder && unread.length >= SAMPLE_BYTES) {
      const firstHalf = unread.subarray(0, SAMPLE_BYTES / 2);
      if (isAscii(firstHalf) && !firstHalf.includes(0)) {
        yield firstHalf.toString();
        unread = unread.subarray(firstHalf.length);
      } else {
        decoder = await decoderFor(unread.subarray(0, SAMPLE_BYTES), options);
      }
    }
    if (!decoder) continue;
    yield decoder.write(unread);
    unread = Buffer.alloc(0);
  }
  decoder ??= await decoderFor(unread, options);
  yield decoder.write(unread) + (decoder.end() ?? '');
}

/** The text, with every kind of line end as `\n`. */
export async function* decodeText(chunks: AsyncIterable<Buffer>, options: DecodeOptions = {}): AsyncGenerator<string> {
  let held = '';
  for await (const piece of decodeChunks(chunks, options)) {
    const text = held + piece;
    // A final CR may be half of a line end. Two of them come of converting a Windows file twice.
    held = /\r{0,2}$/.exec(text.slice(-2))?.[0] ?? '';
    yield text.slice(0, text.length - held.length).replace(/\r\r?\n|\r/g, '\n');
  }
}
