/** How this page load came about. Read as the script starts, before a router can tidy the address. */
import { bareHost, matchSource, OTHER_SOURCE, WITHIN_SITE, type Patterns } from '@/lib/protocol/match';
import { navigationTiming } from './load-timing';
import { isOwnHost } from './site';

declare const PATTERNS: Patterns;

/** A reload or Back keeps the referrer and the address of the arrival, but is not another one. */
const isRepeat = navigationTiming.type === 'reload' || navigationTiming.type === 'back_forward';

// Not through `URL`, which in older browsers finds no host in an app's referrer such as `android-app://…`.
const referrerHost = bareHost(document.referrer.match(/^[^/:]+:\/\/(\[.*?\]|[^/:]+)/)?.[1] ?? '');

const params = new URLSearchParams(location.search);

function sourceWith(utmSource: string): number {
  return isRepeat || isOwnHost(referrerHost) ? WITHIN_SITE : matchSource(referrerHost, utmSource, PATTERNS.source);
}

export const arrivalSource = sourceWith(params.get('utm_source') ?? '');

/** Whether the referrer is another site that the table of sources lacks, whatever `utm_source` says. */
function hasUnlistedReferrer(): boolean {
  return sourceWith('') === OTHER_SOURCE;
}

export const arrival = { source: arrivalSource, isRepeat, referrerHost, hasUnlistedReferrer, params };
export type Arrival = typeof arrival;
