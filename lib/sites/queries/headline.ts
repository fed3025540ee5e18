import { formatDay, lengthOf } from '@/lib/common/calendar';
import { sum } from '@/lib/common/lists';
import { previousRange, sameDateBefore } from '@/lib/common/previous-period';
import { dayNumber } from '@/lib/protocol/day';
import { coverageOf } from './coverage';
import { depthOf, readDepth, type DayDepth } from './depth';
import { cutLikeToday } from './hours';
import type { Scope } from '@/lib/sites/model/scope';
import type { Headline, Totals } from '@/lib/sites/model/shapes';
import { basisOf, daysIn, readSeries, trafficOf, type Cut } from './traffic';

/** Pages read have no hours, so a cut day keeps the ratios of the whole day. */
function cutDepth(depth: DayDepth[], { day, visitors: share }: Cut): DayDepth[] {
  return depth.map((row) =>
    row.day === day
      ? { day, further: row.further * share, second: row.second * share, unknown: row.unknown * share }
      : row,
  );
}

async function totalsOf(scope: Scope, cutLastDay: boolean): Promise<Totals> {
  const { range } = scope;
  const [series, depth] = await Promise.all([readSeries(scope), readDepth(scope)]);
  const cut = cutLastDay ? await cutLikeToday(scope, range.to) : undefined;
  const traffic = await trafficOf(series, range, cut);
  const days = daysIn(series, range, cut);
  const basis = basisOf(series, traffic, traffic.importedDays > 0);
  const counted = basis === 'distinct' ? traffic.visitors : sum(days, (day) => (day.imported ? 0 : day.visitors));
  const isAllImported = days.length > 0 && traffic.importedDays === days.length;
  return {
    from: formatDay(range.from),
    to: formatDay(range.to),
    ...traffic,
    basis,
    returningVisitors: scope.filter || isAllImported ? null : Math.max(0, counted - traffic.newVisitors),
    ...depthOf(depth && cut ? cutDepth(depth, cut) : depth, days, range),
    details: coverageOf(series, 'details'),
  };
}

export async function siteHeadline(scope: Scope): Promise<Headline> {
  const { range, site, now, monthsBack } = scope;
  const today = dayNumber(now, site.timeZone);
  const unfinished = range.from <= today && today <= range.to;
  const before = previousRange(range, monthsBack);
  const likeToday = monthsBack ? sameDateBefore(today, monthsBack) : { day: today - lengthOf(range), exists: true };
  if (unfinished) before.to = likeToday.day;
  // On 30 March, all of February has passed.
  const previousIsCut = unfinished && likeToday.exists;
  const [current, previous] = await Promise.all([
    totalsOf(scope, false),
    totalsOf({ ...scope, range: before }, previousIsCut),
  ]);
  return { current, previous, unfinished, previousIsCut };
}
