/**
 * What the tracker is told from outside. Its modules declare these as the globals `FEATURES` and `SITE`. The build
 * replaces each use of a field, such as `SITE.timeZone`; the objects themselves do not exist in the browser.
 */

/** The build makes one script for each combination, so that a feature that is off leaves no code behind. */
export interface TrackerFeatures {
  counters: boolean;
  pageNames: boolean;
  doNotTrack: boolean;
  /** Whether any part is joined in. */
  parts: boolean;
}

/** The server writes these into the script as it serves it. */
export interface TrackerSite {
  /** Starts each storage key, and names the lock. */
  keyPrefix: string;
  /** Where Footfall itself has the site's routes, with a final slash. */
  routesUrl: string;
  timeZone: string;
  /** Of the domain and its aliases without `www.`. Anyone can read the script, so it does not list their names. */
  hostHashes: number[];
  /** Sorted. */
  keepParams: string[];
  sendDetail: boolean;
  learnPaths: boolean;
  remembersArrival: boolean;
}

/** Comes with the script from Footfall, and so tells it from a copy. */
export const SCRIPT_HEADER = 'footfall-script';

/** The key of a built script: the names of the features that are on, sorted. */
export function variantName(features: TrackerFeatures): string {
  return Object.entries(features)
    .filter(([, isOn]) => isOn)
    .map(([name]) => name)
    .sort()
    .join(',');
}
