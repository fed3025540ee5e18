/** How long the page took to load, as timing codes. */
import { encodeTiming, NOT_MEASURED, STILL_LOADING } from '@/lib/protocol/timing';

type NavigationTiming = Partial<PerformanceNavigationTiming> & { activationStart?: number };

/** The browser goes on filling this in as the page loads. Before Safari 15 there is none. */
export const navigationTiming: NavigationTiming = performance.getEntriesByType('navigation')[0] ?? {};

/** A prerendered page is timed from when the visitor opened it. */
function timeUntil(milestone: number): number {
  return encodeTiming(Math.max(0, milestone - (navigationTiming.activationStart ?? 0)));
}

export function hasLoaded(): boolean {
  return Boolean(navigationTiming.loadEventStart);
}

export function timeToFirstByte(): number {
  return navigationTiming.responseStart ? timeUntil(navigationTiming.responseStart) : NOT_MEASURED;
}

export function loadTime(): number {
  return navigationTiming.loadEventStart ? timeUntil(navigationTiming.loadEventStart) : STILL_LOADING;
}
