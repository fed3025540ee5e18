import { BROWSERS, SOURCES, SYSTEMS } from './codes';
import { OTHER_SOFTWARE, OTHER_SOURCE } from './match';
import {
  FIRST_EVER,
  FIRST_TODAY,
  MANY_PAGES,
  NEW_PAGE,
  NO_DETAIL,
  NO_STORAGE,
  REPORT_BYTES,
  SEEN_PAGE,
  SOFTWARE_CODES,
  type Report,
  type Status,
} from './report';
import { NOT_MEASURED, STILL_LOADING } from './timing';

type DecodedReport =
  { ok: true; report: Report } | { ok: false; code: 'wrong_length' | 'unknown_status'; message: string };

function isStatus(byte: number): byte is Status {
  return byte >= FIRST_EVER && byte <= SEEN_PAGE;
}

function isDetailOf(status: Status, detail: number): boolean {
  if (status === NEW_PAGE) return detail >= 2 && detail <= MANY_PAGES;
  if (status === SEEN_PAGE) return detail === NO_STORAGE;
  return status === FIRST_TODAY;
}

/** Every field of the result is in range: an unknown code becomes "other", and a detail out of range 0. */
export function decodeReport(bytes: Uint8Array): DecodedReport {
  if (bytes.length !== REPORT_BYTES) {
    return { ok: false, code: 'wrong_length', message: `A report is ${REPORT_BYTES} bytes, not ${bytes.length}.` };
  }
  const byte = (index: number): number => bytes[index] ?? 0;
  const status = byte(0);
  if (!isStatus(status)) {
    return { ok: false, code: 'unknown_status', message: `A report's status is 1 to 4, not ${status}.` };
  }
  const browser = Math.floor(byte(6) / SOFTWARE_CODES);
  const os = byte(6) % SOFTWARE_CODES;
  return {
    ok: true,
    report: {
      status,
      source: byte(1) < SOURCES.length ? byte(1) : OTHER_SOURCE,
      pageHash: (byte(2) | (byte(3) << 8) | (byte(4) << 16) | (byte(5) << 24)) >>> 0,
      browser: browser < BROWSERS.length ? browser : OTHER_SOFTWARE,
      os: os < SYSTEMS.length ? os : OTHER_SOFTWARE,
      detail: isDetailOf(status, byte(7)) ? byte(7) : NO_DETAIL,
      timeToFirstByte: byte(8) === STILL_LOADING ? NOT_MEASURED : byte(8),
      loadTime: byte(9),
    },
  };
}
