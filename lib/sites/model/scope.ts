import type { DayRange } from '@/lib/common/calendar';
import type { SqlReader } from '@/lib/db/database';
import type { Dimension } from './counters';
import type { Site } from './site';

interface PageFilter {
  kind: 'page';
  hash: number;
}

/** One source, browser or system, or a group of sources. */
interface DimensionFilter {
  kind: Dimension;
  name: string;
  codes: number[];
}

/** One at a time: the counters cross a page with one dimension, and no dimension with another. */
export type Filter = PageFilter | DimensionFilter;

/** What a query is asked about. */
export interface Scope {
  db: SqlReader;
  site: Site;
  range: DayRange;
  /** Unix milliseconds. */
  now: number;
  filter?: Filter;
  /** Compare with the same dates this many months earlier. Default: with as many days just before. */
  monthsBack?: number;
}
