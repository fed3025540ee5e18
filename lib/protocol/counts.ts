/** The eight counts that a site with `publicCounts` can show. */
export const COUNT_NAMES = [
  'sitePv',
  'siteUv',
  'pagePv',
  'pageUv',
  'sitePvToday',
  'siteUvToday',
  'pagePvToday',
  'pageUvToday',
] as const;
export type CountName = (typeof COUNT_NAMES)[number];
export type Counts = Record<CountName, number>;

/** How many pages one request for a post list's counts may name. */
export const MAX_LISTED_PAGES = 100;
