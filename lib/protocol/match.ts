/** Classification over patterns that are passed in, so that the tracker carries no names. Servers use classify.ts. */

export const WITHIN_SITE = 0;
export const OTHER_SOURCE = 1;
export const DIRECT = 2;

const MACOS = 2;
const IPADOS = 7;

/** A host as sites and the source table are compared. */
export function bareHost(host: string): string {
  return host.replace(/^www\./, '');
}

/**
 * The source of a view from outside the site. `host` is the referrer's bare host, and either argument may be empty.
 * A known referrer wins over `utm_source`, which stays in an address as people pass it on.
 */
export function matchSource(pattern: string, host: string, utmSource: string): number {
  const name = bareHost(utmSource.toLowerCase());
  const match = host.match(pattern) || name.match(pattern) || (name + '.com').match(pattern);
  // Group 2 is the matched host, and the only later group that equals it has the source's code as its number.
  return match ? match.lastIndexOf(match[2] as string) : host || name ? OTHER_SOURCE : DIRECT;
}

/** `patterns` has one pattern for each code, joined by commas. That of "other" is empty, so it always matches. */
export function matchSoftware(patterns: string, userAgent: string): number {
  return patterns.split(',').reduce((found, pattern, code) => (userAgent.match(pattern) ? code : found), 0);
}

/** An iPad sends a Mac's user agent; only its touch screen tells them apart. */
export function matchSystem(patterns: string, userAgent: string, touchPoints: number): number {
  const code = matchSoftware(patterns, userAgent);
  return code === MACOS && touchPoints > 1 ? IPADOS : code;
}
