import { MS_PER_DAY } from '@/lib/protocol/day';
import type { DateSpan } from './summary';

/** Dates in order, as runs of consecutive days. */
export function dateSpans(dates: readonly string[]): DateSpan[] {
  const spans: DateSpan[] = [];
  for (const date of dates) {
    const last = spans.at(-1);
    if (last && Date.parse(date) - Date.parse(last.to) === MS_PER_DAY) last.to = date;
    else spans.push({ from: date, to: date });
  }
  return spans;
}
