/** The orders of the lists of pages and sections. */
import { MIN_RANKED_VIEWS, READING_FIGURES, type Reading } from './reading';

export const PAGE_SORTS = ['views', 'arrivals', 'measuredViews', ...READING_FIGURES] as const;
type PageSort = (typeof PAGE_SORTS)[number];
export const SORT_ORDERS = ['desc', 'asc'] as const;

export interface PageOrder {
  sort?: PageSort;
  order?: (typeof SORT_ORDERS)[number];
  /** Leaves out the rows that have none of what is sorted by. */
  skipEmpty?: boolean;
}

export interface PageFigures {
  views: number;
  arrivals: number | null;
  reading: Reading | null;
}

/** In either direction, rows are ordered by their tier first. */
const TIERS = { ranked: 0, tooFewViews: 1, empty: 2 };

function rankOf(row: PageFigures, sort: PageSort): { tier: number; value: number } {
  if (sort === 'views') return { tier: TIERS.ranked, value: row.views };
  if (sort === 'arrivals') return { tier: row.arrivals ? TIERS.ranked : TIERS.empty, value: row.arrivals ?? 0 };
  if (!row.reading) return { tier: TIERS.empty, value: 0 };
  const isTooFew = sort !== 'measuredViews' && row.reading.measuredViews < MIN_RANKED_VIEWS;
  return { tier: isTooFew ? TIERS.tooFewViews : TIERS.ranked, value: row.reading[sort] };
}

/** Of equal rows the most viewed comes first, and after that they keep their order. */
export function sortRows<Row extends PageFigures>(rows: readonly Row[], options: PageOrder): Row[] {
  const { sort = 'views', order = 'desc', skipEmpty } = options;
  const direction = order === 'asc' ? 1 : -1;
  return rows
    .map((row) => ({ row, ...rankOf(row, sort) }))
    .filter(({ tier }) => !skipEmpty || tier !== TIERS.empty)
    .sort((a, b) => a.tier - b.tier || direction * (a.value - b.value) || b.row.views - a.row.views)
    .map(({ row }) => row);
}
