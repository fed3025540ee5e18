/** The period that a range is compared with: as many days just before, or the same dates `monthsBack` months earlier. */
import { monthOf, monthRange, type DayRange } from './calendar';

/** Where the earlier month has no such date, its last day, and `exists` is false. */
export function sameDateBefore(day: number, monthsBack: number): { day: number; exists: boolean } {
  const earlier = monthRange(monthOf(day) - monthsBack);
  const same = earlier.from + day - monthRange(monthOf(day)).from;
  return { day: Math.min(same, earlier.to), exists: same <= earlier.to };
}

/** A range that ends with its month is compared with one that does too. */
export function previousRange({ from, to }: DayRange, monthsBack?: number): DayRange {
  if (!monthsBack) return { from: from - (to - from + 1), to: from - 1 };
  const endsMonth = monthRange(monthOf(to)).to === to;
  return {
    from: sameDateBefore(from, monthsBack).day,
    to: endsMonth ? monthRange(monthOf(to) - monthsBack).to : sameDateBefore(to, monthsBack).day,
  };
}
