import { BROWSERS, SOURCES, SYSTEMS, type Software } from './codes';
import { bareHost, matchSoftware, matchSource } from './match';

/** `.com` is left for the matcher to add, but not after two letters: `so` alone is also the ending of `notion.so`. */
function hostPattern(host: string): string {
  return host.replace(/(?<!^\w\w)\.com$/, '').replace('.*', '(.com?)?(.\\w\\w)?');
}

function softwarePatterns(table: readonly Software[]): string {
  return table.map(({ words }) => words.join('|')).join(',');
}

/** The code tables in the form that match.ts takes. The build writes them into the tracker. */
export const PATTERNS = {
  source: SOURCES.map(({ hosts }) => hosts.map(hostPattern).join('|')).join(','),
  browser: softwarePatterns(BROWSERS),
  os: softwarePatterns(SYSTEMS),
};

/** The source code of a view from outside the site. Whether a referrer is the site itself is for the caller to say. */
export function classifySource(referrerHost: string, utmSource = ''): number {
  return matchSource(bareHost(referrerHost.toLowerCase()), utmSource, PATTERNS.source);
}

export function classifyBrowser(userAgent: string): number {
  return matchSoftware({ userAgent, maxTouchPoints: 0 }, PATTERNS.browser);
}

export function classifySystem(userAgent: string, touchPoints = 0): number {
  return matchSoftware({ userAgent, maxTouchPoints: touchPoints }, PATTERNS.os);
}
