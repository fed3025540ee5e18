import { monthOf, monthRange } from '@/lib/common/calendar';

const isMonthStart = (day: number): boolean => monthRange(monthOf(day)).from === day;
const isMonthEnd = (day: number): boolean => monthRange(monthOf(day)).to === day;
const dayOfMonth = (day: number): number => day - monthRange(monthOf(day)).from;

function isRegular(days: readonly number[]): boolean {
  if (days.length < 2) return false;
  if (days.every(isMonthStart) || days.every(isMonthEnd)) return true;
  const isWeekly = days.every((day, index) => !index || day - (days[index - 1] ?? 0) === 7);
  return days.length > 2 && (isWeekly || new Set(days.map(dayOfMonth)).size === 1);
}

/**
 * Whether days in order look like the labels of weeks or months. A range that begins or ends within one gives its
 * first or last row another day.
 */
export function looksPeriodic(days: readonly number[]): boolean {
  return [days, days.slice(1), days.slice(0, -1)].some(isRegular);
}
