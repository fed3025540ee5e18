import { parseDay } from '@/lib/common/calendar';
import type { MeasureState } from './measures';
import type { Coverage } from './shapes';

/** Both ends included. */
export function countDates({ from, to }: { from: string; to: string }): number {
  return (parseDay(to) ?? 0) - (parseDay(from) ?? 0) + 1;
}

/** All its days lie in a gap of the history, so its zeros are not counts. */
export function isMissing(period: { from: string; to: string; missingDays: number }): boolean {
  return period.missingDays > 0 && period.missingDays === countDates(period);
}

/** Of several days or spans together. None at all is `off`. */
export function combinedState(parts: readonly { state: MeasureState }[]): MeasureState {
  const states = new Set(parts.map(({ state }) => state));
  if (states.has('part') || (states.has('on') && states.size > 1)) return 'part';
  if (states.has('unknown')) return 'unknown';
  return states.has('on') ? 'on' : 'off';
}

/** Of the dates from `from` to `to`, which lie in the coverage's range. */
export function stateBetween({ spans }: Coverage, from: string, to: string): MeasureState {
  return combinedState(spans.filter((span) => span.from <= to && span.to >= from));
}
