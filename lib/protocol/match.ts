/** Classification over patterns that are passed in, so that the tracker carries no names. Servers use classify.ts. */

export const WITHIN_SITE = 0;
export const OTHER_SOURCE = 1;
export const DIRECT = 2;

/** A host as sites and the source table are compared. */
export const bareHost = (host: string): string => host.replace(/^www\./, '');

/** `patterns` has one for each code, joined by commas. The last that `fits` wins, and where none does the code is 0. */
const lastMatch = (patterns: string, fits: (pattern: string) => unknown): number =>
  patterns.split(',').reduce((found, pattern, code) => (pattern && fits(pattern) ? code : found), 0);

/**
 * The source of a view from outside the site. The referrer's bare `host` and `utmSource` may both be empty. A known
 * referrer wins, as `utm_source` stays in an address while people pass it on.
 */
export function matchSource(host: string, utmSource: string, patterns: string): number {
  // Patterns leave out `.com`, which also lets `utm_source=reddit` match. Every dot is a literal one.
  const find = (name: string): number =>
    lastMatch(patterns, (pattern) => name.match(('(^|.)(' + pattern + ')(.com)?$').replace(/\./g, '\\.')));
  return find(host) || find(utmSource.toLowerCase()) || (host || utmSource ? OTHER_SOURCE : DIRECT);
}

/** An iPad sends a Mac's user agent; only its touch screen tells them apart. */
export const matchSoftware = (device: Pick<Navigator, 'userAgent' | 'maxTouchPoints'>, patterns: string): number =>
  lastMatch(patterns, (pattern) =>
    device.userAgent.replace('Macintosh', device.maxTouchPoints > 1 ? 'iPad' : 'Mac').match(pattern),
  );
