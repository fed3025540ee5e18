import { monthRange, type DayRange } from '@/lib/common/calendar';

/** In place of a field, for the sketch of all of a bot's users. */
export const ALL_USERS = '';

/** Names one sketch of a bot. */
export interface SketchRef {
  span: 'day' | 'month';
  period: number;
  /** The counter whose users it holds, as `facet:name`, or ALL_USERS. */
  field: string;
}

export function daysOfSketch({ span, period }: SketchRef): DayRange {
  return span === 'day' ? { from: period, to: period } : monthRange(period);
}

export const daySketch = (day: number, field = ALL_USERS): SketchRef => ({ span: 'day', period: day, field });
export const monthSketch = (month: number): SketchRef => ({ span: 'month', period: month, field: ALL_USERS });
