import type { DayRange } from '@/lib/common/calendar';
import type { SqlReader } from '@/lib/db/database';
import type { Dimension } from './counters';
import type { Site } from './site';

export interface PageFilter {
  kind: 'page';
  /** The page as it is listed. */
  hash: number;
  /** With the addresses that were merged into it. */
  hashes: readonly number[];
}

/** The pages under one path, by whole segments. */
export interface SectionFilter {
  kind: 'section';
  name: string;
  /** Its named pages, with the addresses that were merged into them. */
  hashes: readonly number[];
}

export type PagesFilter = PageFilter | SectionFilter;

/** One source, browser or system, or a group of sources. */
interface DimensionFilter {
  kind: Dimension;
  name: string;
  codes: number[];
}

/** One at a time: the counters cross a page with one dimension, and no dimension with another. */
export type Filter = PagesFilter | DimensionFilter;

/** Whether the filter picks pages, so that whatever is kept by page can follow it. */
export function isPagesFilter(filter: Filter | undefined): filter is PagesFilter {
  return filter?.kind === 'page' || filter?.kind === 'section';
}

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
