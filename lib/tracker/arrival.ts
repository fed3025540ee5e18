/** How this page load came about. Read as the script starts, before a router can tidy the address. */
import { bareHost, matchSource, WITHIN_SITE } from '@/lib/protocol/match';
import { hashPage } from '@/lib/protocol/page';
import { encodeTiming } from '@/lib/protocol/timing';
import type { TrackerSite } from './settings';

declare const SITE: TrackerSite;
declare const SOURCE_PATTERNS: string;

type NavigationTiming = PerformanceNavigationTiming & { activationStart?: number };

/** The browser goes on filling this in as the page loads. Before Safari 15 there is none. */
export const navigation = (performance.getEntriesByType('navigation')[0] || {}) as NavigationTiming;

/** A reload or Back keeps the referrer and the address of the arrival, but is not another one. */
export const isRepeat = navigation.type?.match(/load|back/);

// Not through `URL`, which in older browsers finds no host in an app's referrer such as `android-app://…`.
export const referrerHost = bareHost(document.referrer.split(/[/:]/)[3] || '');

export const arrivalSource =
  isRepeat || SITE.hostHashes.includes(hashPage(referrerHost))
    ? WITHIN_SITE
    : matchSource(referrerHost, new URLSearchParams(location.search).get('utm_source') || '', SOURCE_PATTERNS);

/** Falsy for a milestone not reached yet. A prerendered page is timed from when the visitor opened it. */
export const timingOf = (milestone: number): number =>
  milestone && encodeTiming(Math.max(0, milestone - (navigation.activationStart || 0)));
