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

/** A router that is still starting writes back the address that it first read. A person adds to the history. */
let switchedAtLength: number;

/** `#footfall-ignore` switches counting off or on. Under a hash router it may follow a route, or have become one. */
export function switchOnFragment(): void {
  try {
    const tidiedAddress = location.href.match(/^(.*#\/?)footfall-ignore$/)?.[1];
    if (tidiedAddress) {
      // Left in the address, it would switch back on a reload. A bare `#` would resolve against `<base href>`.
      location.replace(tidiedAddress);
      if (switchedAtLength !== history.length) {
        switchedAtLength = history.length;
        localStorage[SITE.keyPrefix + 'ignore'] ^= 1;
        alert('Footfall: counting ' + (+localStorage[SITE.keyPrefix + 'ignore'] ? 'off' : 'on'));
      }
    }
  } catch {
    // Without storage there is no choice to remember.
  }
}
