import { BROWSERS, SOURCES, SYSTEMS } from './codes';
import { bareHost, matchSoftware, matchSource, type Patterns } from './match';

/** Such as `.com`, `.de` or `.co.jp`, or none. */
const ANY_COUNTRY_ENDING = String.raw`(\.com?)?(\.\w\w)?`;

/** Where a search engine has its results. Its other subdomains are mail, forums and drives. */
const SEARCH_SUBDOMAIN = String.raw`^((m|wap|images?)\.)?`;

/** The regular expression for one of a source's `hosts`. */
function hostPattern(host: string): string {
  if (!host.includes('.')) return `^${host}$`;
  // A name of two letters needs its `.com`: `so` alone is also the ending of `notion.so`.
  const needsCom = /^\w\w\.com$/.test(host);
  const name = needsCom ? host : host.replace(/\.com$/, '');
  return name.replaceAll('.', '\\.').replace('\\.*', ANY_COUNTRY_ENDING).replace('^', SEARCH_SUBDOMAIN);
}

/** Matches by whole labels. `.com` is optional, so that `utm_source=reddit` matches as `reddit.com` does. */
function sourcePattern(hosts: string[]): string {
  return hosts.length > 0 ? String.raw`(^|\.)(${hosts.map(hostPattern).join('|')})(\.com)?$` : '';
}

/** The code tables in the form that match.ts takes. The build writes them into the tracker. */
export const PATTERNS: Patterns = {
  source: SOURCES.map(({ hosts }) => sourcePattern(hosts)),
  browser: BROWSERS.map(({ words }) => words.join('|')),
  os: SYSTEMS.map(({ words }) => words.join('|')),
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
