/**
 * What the tracker is told from outside. Its modules declare these as the globals `FEATURES` and `SITE`, and the build
 * replaces each use, so that no object is shipped and a feature that is off leaves no code behind.
 */

/** The build makes one script for each combination. */
export interface TrackerFeatures {
  counters: boolean;
  pageNames: boolean;
  doNotTrack: boolean;
  labels: boolean;
}

/** The server writes these into the script as it serves it. */
export interface TrackerSite {
  /** Starts each storage key, and names the lock. */
  keyPrefix: string;
  timeZone: string;
  /** Of the domain and its aliases without `www.`. Hashes, so that long names do not make the script grow. */
  hostHashes: number[];
  /** Sorted. */
  keepParams: string[];
  /** A mask for the detail byte: 255, or 0 where the site sends none. */
  detailMask: number;
  learnPaths: boolean;
}

/** The key of a built script: the names of its features, sorted. */
export function variantName(features: TrackerFeatures): string {
  return Object.entries(features)
    .flatMap(([name, isOn]) => (isOn ? name : []))
    .sort()
    .join();
}
