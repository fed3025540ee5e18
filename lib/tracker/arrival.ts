/** How this page load came about. Read as the script starts, before a router can tidy the address. */
import { bareHost, matchSource, WITHIN_SITE, type Patterns } from '@/lib/protocol/match';
import { navigationTiming } from './load-timing';
import { isOwnHost } from './site';

declare const PATTERNS: Patterns;

/** A reload or Back keeps the referrer and the address of the arrival, but is not another one. */
const isRepeat = navigationTiming.type === 'reload' || navigationTiming.type === 'back_forward';

// Not through `URL`, which in older browsers finds no host in an app's referrer such as `android-app://…`.
const referrerHost = bareHost(document.referrer.match(/^[^/:]+:\/\/([^/:]+)/)?.[1] ?? '');

const params = new URLSearchParams(location.search);

export const arrivalSource =
  isRepeat || isOwnHost(referrerHost)
    ? WITHIN_SITE
    : matchSource(referrerHost, params.get('utm_source') ?? '', PATTERNS.source);

export const arrival = { isRepeat, source: arrivalSource, referrerHost, params };
export type Arrival = typeof arrival;
