import { readChannelReport } from '@/lib/bots/queries/channel-report';
import type { BotDashboardData, DashboardRequest, OverviewData } from './data';
import { loadCohorts } from './load-cohorts';
import { loadCompared } from './load-comparison';
import { loadFunnel } from './load-funnel';
import { loadLists } from './load-lists';
import { loadSales } from './load-sales';

export async function loadOverview(request: DashboardRequest, frame: BotDashboardData): Promise<OverviewData> {
  const { reader, range, hidesMoney } = request;
  const compared = await loadCompared(request);
  return {
    ...frame,
    ...compared,
    ...(await loadLists(request)),
    screen: 'overview',
    cohorts: await loadCohorts(request),
    funnel: await loadFunnel(request),
    sales: await loadSales(request, compared),
    channels: await readChannelReport(reader, range, { withoutCosts: hidesMoney }),
  };
}
