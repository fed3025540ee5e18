/** Classification over patterns that are passed in, so that the tracker carries no names. Servers use classify.ts. */

export const WITHIN_SITE = 0;
export const OTHER_SOURCE = 1;
export const DIRECT = 2;

/** The code of a browser or system that is not in its table. */
export const OTHER_SOFTWARE = 0;

/**
 * The code tables without their names: at each code's index, a regular expression, or nothing where no text gives that
 * code. Those of sources are for a host, the others for a user agent.
 */
export type Patterns = Record<'source' | 'browser' | 'os', readonly string[]>;

/** A host as sites and the source table are compared. */
export function bareHost(host: string): string {
  return host.replace(/^www\./, '');
}

function lastMatchingCode(patterns: readonly string[], text: string): number | undefined {
  for (let code = patterns.length - 1; code >= 0; code--) {
    const pattern = patterns[code];
    if (pattern && text.match(pattern)) return code;
  }
}

/**
 * The source of a view from outside the site. The referrer's bare `host` and `utmSource` may both be empty. A known
 * referrer wins, as `utm_source` stays in an address while people pass it on.
 */
export function matchSource(host: string, utmSource: string, patterns: readonly string[]): number {
  if (!host && !utmSource) return DIRECT;
  return lastMatchingCode(patterns, host) ?? lastMatchingCode(patterns, utmSource.toLowerCase()) ?? OTHER_SOURCE;
}

/** The code of a device's browser or system, whichever `patterns` are for. */
export function matchSoftware(
  device: Pick<Navigator, 'userAgent' | 'maxTouchPoints'>,
  patterns: readonly string[],
): number {
  // An iPad sends a Mac's user agent; only its touch screen tells them apart.
  const userAgent = device.maxTouchPoints > 1 ? device.userAgent.replace('Macintosh', 'iPad') : device.userAgent;
  return lastMatchingCode(patterns, userAgent) ?? OTHER_SOFTWARE;
}
