import { daysOf, formatDay } from '@/lib/common/calendar';
import { mergeDays } from '@/lib/sites/model/days';
import type { Scope } from '@/lib/sites/model/scope';
import type { Stats } from '@/lib/sites/model/shapes';
import { siteReading } from './reading';
import { readSeries, trafficOf } from './traffic';

export async function siteStats(scope: Scope): Promise<Stats> {
  const series = await readSeries(scope);
  const byDay = mergeDays(series.days);
  const days = daysOf(scope.range).map((day) => {
    const { views = 0, visitors = 0, imported = false } = byDay.get(day) ?? {};
    return { date: formatDay(day), views, visitors, imported };
  });
  return { ...(await trafficOf(series, scope.range)), days, reading: await siteReading(scope) };
}
