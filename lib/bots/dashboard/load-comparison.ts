import { wasAllRefused } from '@/lib/bots/model/measured';
import type { BotReader } from '@/lib/bots/queries/reader';
import { lengthOf, type DayRange } from '@/lib/common/calendar';
import { previousRange } from '@/lib/common/previous-period';
import type { RangeChoice } from '@/lib/common/range-choice';
import type { ComparedData, DashboardRequest } from './data';

const earlier = ({ from, to }: DayRange, days: number): DayRange => ({ from: from - days, to: to - days });

/**
 * Users are not kept by the hour, so an unfinished today is left out of both periods: it would show a false drop.
 * A period that began before real traffic did, or has a day that was refused whole, gives no comparison either.
 */
export async function loadComparison(
  reader: BotReader,
  { range, monthsBack }: RangeChoice,
): Promise<ComparedData['comparison']> {
  const finished = { from: range.from, to: Math.min(range.to, reader.today - 1) };
  const before = monthsBack ? previousRange(finished, monthsBack) : earlier(finished, lengthOf(range));
  if (finished.to < finished.from || before.from < 0) return null;
  const [current, previous] = await Promise.all([reader.stats(finished), reader.stats(before)]);
  const beginsWithTraffic = previous.trafficFrom !== null && previous.from >= previous.trafficFrom;
  return beginsWithTraffic && ![...current.days, ...previous.days].some(wasAllRefused) ? { current, previous } : null;
}

export async function loadCompared({ reader, view, choice, charted }: DashboardRequest): Promise<ComparedData> {
  const overlaid = previousRange(charted, choice.monthsBack);
  const [comparison, overlay] = await Promise.all([
    loadComparison(reader, choice),
    view.params.compare === '1' && overlaid.from >= 0 ? reader.stats(overlaid) : null,
  ]);
  return { comparison, overlay: overlay?.days ?? null };
}
