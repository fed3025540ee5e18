/** How many pages browsers read in a day, from the reports that said "been here today, new page". */
import type { DayRange } from '@/lib/common/calendar';
import { sum } from '@/lib/common/lists';
import { FACETS } from '@/lib/sites/model/counters';
import { within, type DayCounts } from '@/lib/sites/model/days';
import type { Scope } from '@/lib/sites/model/scope';
import type { Totals } from '@/lib/sites/model/shapes';
import { readFacetDays } from '@/lib/sites/store/facets';

export interface DayDepth {
  day: number;
  /** Pages after a browser's first of the day. */
  further: number;
  second: number;
  unknown: number;
}

/** Beyond this share of reports without a position, the positions that are known no longer describe the range. */
const MAX_UNKNOWN_SHARE = 0.02;

export function arePositionsKnown(unknown: number, further: number): boolean {
  return unknown <= further * MAX_UNKNOWN_SHARE;
}

export async function readDepth(scope: Scope): Promise<DayDepth[] | null> {
  if (scope.filter) return null;
  const days = await readFacetDays(scope, FACETS.pageOrdinal, { second: 2, unknown: 0 });
  return days.map(({ total, ...day }) => ({ ...day, further: total }));
}

export function depthOf(
  depth: readonly DayDepth[] | null,
  days: readonly DayCounts[],
  range: DayRange,
): Pick<Totals, 'pagesPerVisitor' | 'onePageShare'> {
  const visitorDays = sum(within(days, range), (day) => (day.imported ? 0 : day.visitors));
  if (!depth || !visitorDays) return { pagesPerVisitor: null, onePageShare: null };
  const rows = within(depth, range);
  const further = sum(rows, (row) => row.further);
  const unknown = sum(rows, (row) => row.unknown);
  const second = sum(rows, (row) => row.second);
  return {
    pagesPerVisitor: 1 + further / visitorDays,
    onePageShare: arePositionsKnown(unknown, further) ? Math.max(0, 1 - second / visitorDays) : null,
  };
}
