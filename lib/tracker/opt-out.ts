import type { TrackerFeatures, TrackerSite } from './settings';

declare const FEATURES: TrackerFeatures;
declare const SITE: TrackerSite;

/** Truthy where this browser is not to be counted. */
export const isIgnored = (): unknown => {
  try {
    return (
      (FEATURES.doNotTrack &&
        (+(navigator.doNotTrack as string) ||
          (navigator as { globalPrivacyControl?: boolean }).globalPrivacyControl)) ||
      +localStorage[SITE.keyPrefix + 'ignore']
    );
  } catch {
    // Without storage there is no choice to remember.
  }
};

/** `#footfall-ignore` switches counting off or on. A hash router may already have made it `#/footfall-ignore`. */
export function switchOnFragment(): void {
  try {
    if (location.hash.match(/^#\/?footfall-ignore$/)) {
      // Left in the address, it would switch back on a reload.
      location.replace('#');
      const isOff = (localStorage[SITE.keyPrefix + 'ignore'] ^= 1);
      alert('Footfall: counting ' + (isOff ? 'off' : 'on'));
    }
  } catch {
    // Without storage there is no choice to remember.
  }
}
