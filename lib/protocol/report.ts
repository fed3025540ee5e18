/** The 10 bytes that a page view sends. docs/protocol.md describes each. */

export const REPORT_BYTES = 10;
/** The browser and the system share a byte, so each has this many codes. */
export const SOFTWARE_CODES = 16;

/** First use in this browser. */
export const FIRST_EVER = 1;
/** A known browser's first view today. Its detail is the days since its last visit. */
export const FIRST_TODAY = 2;
/** Been here today, but not on this page. Its detail says which distinct page of the day this is. */
export const NEW_PAGE = 3;
/** This page was seen today, or storage was unusable. */
export const SEEN_PAGE = 4;
export type Status = typeof FIRST_EVER | typeof FIRST_TODAY | typeof NEW_PAGE | typeof SEEN_PAGE;

/** The detail where there is nothing to add, it is unknown, or the site sends none. */
export const NO_DETAIL = 0;
/** The detail of FIRST_TODAY after more than 254 days. */
export const LONG_ABSENCE = 255;
/** The detail of NEW_PAGE from the eleventh page on. */
export const MANY_PAGES = 11;
/** The detail of SEEN_PAGE where storage was unusable. */
export const NO_STORAGE = 1;

export interface Report {
  status: Status;
  source: number;
  pageHash: number;
  browser: number;
  os: number;
  detail: number;
  /** Both are timing codes, not milliseconds. */
  timeToFirstByte: number;
  loadTime: number;
}

export function encodeReport(report: Report): Uint8Array<ArrayBuffer> {
  const { pageHash } = report;
  // Each value is cut to its lowest byte.
  return Uint8Array.of(
    report.status,
    report.source,
    pageHash,
    pageHash >> 8,
    pageHash >> 16,
    pageHash >> 24,
    report.browser * SOFTWARE_CODES + report.os,
    report.detail,
    report.timeToFirstByte,
    report.loadTime,
  );
}
