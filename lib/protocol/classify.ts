import { BROWSERS, SOURCES, SYSTEMS, type Software } from './codes';
import { bareHost, matchSoftware, matchSource } from './match';

function hostPattern(host: string): string {
  return host.replace(/\.com$/, '').replace('.*', '(.com?)?(.\\w\\w)?');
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
  return matchSource(PATTERNS.source, bareHost(referrerHost.toLowerCase()), utmSource);
}

export function classifyBrowser(userAgent: string): number {
  return matchSoftware(PATTERNS.browser, { userAgent, maxTouchPoints: 0 });
}

export function classifySystem(userAgent: string, touchPoints = 0): number {
  return matchSoftware(PATTERNS.os, { userAgent, maxTouchPoints: touchPoints });
}
