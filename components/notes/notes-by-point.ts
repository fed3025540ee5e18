import type { ChartPoint } from '@/components/charts/series';
import type { Note } from '@/lib/common/notes';

/** The notes that each point covers. A day's hours all cover its notes, and only the first is given them. */
export function notesByPoint(points: readonly Pick<ChartPoint, 'dates'>[], notes: readonly Note[]): Note[][] {
  return points.map(({ dates }, index) => {
    if (!dates || dates.from === points[index - 1]?.dates?.from) return [];
    return notes.filter(({ date }) => date >= dates.from && date <= dates.to);
  });
}
