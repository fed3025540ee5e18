import type { RevenueDay } from '@/lib/bots/model/revenue-shapes';
import { revenue, revenueDays } from '@/lib/bots/queries/revenue';
import { parseDay } from '@/lib/common/calendar';
import type { ComparedData, DashboardRequest, Sales } from './data';

export async function loadSales(request: DashboardRequest, { comparison, overlay }: ComparedData): Promise<Sales> {
  const { reader, range, charted } = request;
  async function onDays(days: readonly { date: string }[]): Promise<RevenueDay[]> {
    const from = parseDay(days[0]?.date ?? '') ?? 0;
    return revenueDays(reader.scope, { from, to: from + days.length - 1 });
  }
  const ofRange = await revenue(reader, range);
  return {
    range: ofRange,
    days: charted === range ? ofRange.days : await revenueDays(reader.scope, charted),
    overlay: overlay && (await onDays(overlay)),
    comparison: comparison && {
      current: ofRange.days.slice(0, comparison.current.days.length),
      previous: await onDays(comparison.previous.days),
    },
  };
}
