import type { BotDashboardData, DashboardRequest, OverviewData } from './data';
import { loadCompared } from './load-comparison';

export async function loadOverview(request: DashboardRequest, frame: BotDashboardData): Promise<OverviewData> {
  const { reader, range } = request;
  const channel = await reader.breakdown('channel', range);
  const kind = await reader.breakdown('kind', range);
  const command = await reader.breakdown('command', range);
  const hour = await reader.breakdown('hour', range);
  return {
    ...frame,
    ...(await loadCompared(request)),
    screen: 'overview',
    measured: { channel: channel.measured, command: command.measured },
    months: (await reader.months()).rows.toReversed(),
    breakdowns: { channel: channel.rows, kind: kind.rows, command: command.rows, hour: hour.rows },
  };
}
