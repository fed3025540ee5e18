import { sum } from '@/lib/common/lists';
import { LONG_ABSENCE, MANY_PAGES } from '@/lib/protocol/report';
import { FACETS } from '@/lib/sites/model/counters';
import { countBetween } from '@/lib/sites/model/histogram';
import type { Scope } from '@/lib/sites/model/scope';
import type { Loyalty } from '@/lib/sites/model/shapes';
import { readHistogram } from '@/lib/sites/store/facets';
import { coverageOf, readTimeline } from './coverage';
import { arePositionsKnown } from './depth';

const GAP_STARTS = [1, 2, 4, 8, 15, 31, 91, LONG_ABSENCE];
/** The last bin is open: from the eleventh page on, reports no longer say which page it is. */
const PAGE_STARTS = [1, 2, 3, 4, 6, MANY_PAGES - 1];

function binsOf(starts: number[], count: (from: number, to: number | null) => number): Loyalty['daysSinceLastVisit'] {
  return starts.map((from, index) => {
    const next = starts[index + 1];
    const to = next === undefined ? null : next - 1;
    return { from, to, count: count(from, to) };
  });
}

/** Of the whole site, over the days it counted itself. */
export async function siteLoyalty(scope: Scope): Promise<Loyalty> {
  const timeline = await readTimeline(scope);
  const { period } = timeline;
  const [gaps, positions] = await Promise.all([
    readHistogram(period, FACETS.daysSinceLastVisit),
    readHistogram(period, FACETS.pageOrdinal),
  ]);
  // Each browser that reads an nth page says so once a day. A lost report must not make a bin negative.
  const reached = [sum(period.days, (day) => (day.imported ? 0 : day.visitors))];
  for (let page = 2; page < MANY_PAGES; page++) reached.push(Math.min(...reached, countBetween(positions, page)));
  const readAtLeast = (pages: number): number => reached[pages - 1] ?? 0;
  const isKnown = arePositionsKnown(countBetween(positions, 0), countBetween(positions, 0, MANY_PAGES));
  return {
    newVisitors: sum(period.days, (day) => day.newVisitors),
    daysSinceLastVisit: binsOf(GAP_STARTS, (from, to) => countBetween(gaps, from, to ?? LONG_ABSENCE)),
    unknownReturns: countBetween(gaps, 0),
    pagesPerDay: isKnown ? binsOf(PAGE_STARTS, (from, to) => readAtLeast(from) - (to ? readAtLeast(to + 1) : 0)) : null,
    details: coverageOf(timeline, 'details'),
  };
}
