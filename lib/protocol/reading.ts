/** The message that tells how a page was read. docs/protocol.md describes each byte. */

const READING_BYTES = 8;
/** Later versions may add bytes up to this length. A server that does not know them leaves them out. */
export const MAX_READING_BYTES = 32;

export const MAX_SECONDS_A_VIEW = 30 * 60;
/** The depth of a page that was on screen to its end. */
export const FULL_DEPTH = 100;
/** A view is read once it has both. */
export const READ_SECONDS = 15;
export const READ_DEPTH = 75;

const FIRST_FLAG = 1;
const READ_FLAG = 2;

/** What a view has gained since its last message. It holds no total, which could be matched with an earlier one. */
export interface ReadingMessage {
  pageHash: number;
  isFirst: boolean;
  /** Set in one message of a view at most. */
  isNowRead: boolean;
  seconds: number;
  /** In hundredths of the page. */
  depth: number;
}

export function encodeReading(message: ReadingMessage): Uint8Array<ArrayBuffer> {
  const { pageHash, seconds } = message;
  const flags = (message.isFirst ? FIRST_FLAG : 0) | (message.isNowRead ? READ_FLAG : 0);
  // Each value is cut to its lowest byte.
  return Uint8Array.of(
    flags,
    pageHash,
    pageHash >> 8,
    pageHash >> 16,
    pageHash >> 24,
    seconds,
    seconds >> 8,
    message.depth,
  );
}

type DecodedReading = { ok: true; reading: ReadingMessage } | { ok: false; message: string };

/** Unknown flags and further bytes are left out. */
export function decodeReading(bytes: Uint8Array): DecodedReading {
  if (bytes.length < READING_BYTES || bytes.length > MAX_READING_BYTES) {
    const message = `A reading message is ${READING_BYTES} to ${MAX_READING_BYTES} bytes, not ${bytes.length}.`;
    return { ok: false, message };
  }
  const fields = new DataView(bytes.buffer, bytes.byteOffset, READING_BYTES);
  const flags = fields.getUint8(0);
  const seconds = fields.getUint16(5, true);
  const depth = fields.getUint8(7);
  if (seconds > MAX_SECONDS_A_VIEW) {
    return { ok: false, message: `A view gains at most ${MAX_SECONDS_A_VIEW} seconds, not ${seconds}.` };
  }
  if (depth > FULL_DEPTH) return { ok: false, message: `A view gains a depth of at most ${FULL_DEPTH}, not ${depth}.` };
  return {
    ok: true,
    reading: {
      pageHash: fields.getUint32(1, true),
      isFirst: Boolean(flags & FIRST_FLAG),
      isNowRead: Boolean(flags & READ_FLAG),
      seconds,
      depth,
    },
  };
}
