/** The histograms of SiteFacetDay. These numbers are stored, so only ever append. */
export const FACETS = {
  source: 1,
  browser: 2,
  os: 3,
  /** The detail byte of status 2. */
  daysSinceLastVisit: 4,
  /** The detail byte of status 3. */
  pageOrdinal: 5,
  timeToFirstByte: 6,
  loadTime: 7,
} as const;

/** The facets that are also kept for each page. */
export const DIMENSIONS = ['source', 'browser', 'os'] as const;
export type Dimension = (typeof DIMENSIONS)[number];

/** Stands for every page beyond a site's daily cap on new pages. No real hash is negative. */
export const OTHER_PAGES = -1;
