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

/**
 * Google Translate serves a page from its host written as one label: dots become hyphens, hyphens are doubled, `xn--`
 * becomes `0-`, and `1-` is put before a label that would otherwise look like Punycode.
 */
function untranslated(host: string): string {
  const label = host.match(/^(?:1-(?=..--))?([\w-]+)\.translate\.goog$/)?.[1];
  return label?.replace(/--?/g, (hyphens) => (hyphens === '-' ? '.' : '-')).replace(/^0\./, 'xn--') ?? host;
}

/** A host as sites and the source table are compared: without `www.` or a final dot, and not as Google's proxy has it. */
export function bareHost(host: string): string {
  return untranslated(host).replace(/^www\.|\.$/g, '');
}

/**
 * Every domain or alias that would make a bare host part of a site: itself, and a wildcard at each level. `*.example.com`
 * covers `www.example.com`, and so `example.com` too.
 */
export function namesCovering(host: string): string[] {
  const labels = host.split('.');
  return [host, ...labels.map((_label, index) => `*.${labels.slice(index).join('.')}`)];
}

function lastMatchingCode(patterns: readonly string[], text: string): number | undefined {
  for (let code = patterns.length - 1; code >= 0; code--) {
    const pattern = patterns[code];
    if (pattern && text.match(pattern)) return code;
  }
}

/** An Android app's id, such as `com.reddit.frontpage`, is its maker's domain written backwards. */
function hostOfApp(id: string): string {
  return /^(com|org|net)\./.test(id) ? id.split('.').reverse().join('.') : '';
}

/**
 * The source of a view from outside the site. The referrer's bare `host` and `utmSource` may both be empty. A known
 * referrer wins, as `utm_source` stays in an address while people pass it on.
 */
export function matchSource(host: string, utmSource: string, patterns: readonly string[]): number {
  if (!host && !utmSource) return DIRECT;
  return (
    lastMatchingCode(patterns, host) ??
    lastMatchingCode(patterns, hostOfApp(host)) ??
    lastMatchingCode(patterns, utmSource.toLowerCase()) ??
    OTHER_SOURCE
  );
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
