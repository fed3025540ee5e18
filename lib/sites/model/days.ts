import type { DayRange } from '@/lib/common/calendar';

export interface DayCounts {
  day: number;
  views: number;
  visitors: number;
  newVisitors: number;
  imported: boolean;
}

export function within<Row extends { day: number }>(rows: readonly Row[], { from, to }: DayRange): Row[] {
  return rows.filter(({ day }) => day >= from && day <= to);
}

/** One row for each day that has any. */
export function mergeDays(rows: readonly DayCounts[]): Map<number, DayCounts> {
  const days = new Map<number, DayCounts>();
  for (const row of rows) {
    const twin = days.get(row.day);
    days.set(
      row.day,
      twin
        ? {
            day: row.day,
            views: row.views + twin.views,
            visitors: row.visitors + twin.visitors,
            newVisitors: row.newVisitors + twin.newVisitors,
            imported: true,
          }
        : row,
    );
  }
  return days;
}
