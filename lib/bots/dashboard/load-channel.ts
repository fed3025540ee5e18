import { NAME } from '@/lib/bots/model/bot';
import type { ChannelRow } from '@/lib/bots/model/channel-report';
import { readChannelReport } from '@/lib/bots/queries/channel-report';
import { botCosts } from '@/lib/bots/queries/costs';
import { importedChannelRows } from '@/lib/bots/queries/imported-channels';
import { canGive } from '@/lib/bots/queries/measured-names';
import type { ChannelPage } from './channel-data';
import type { DashboardRequest } from './data';
import { loadCohorts } from './load-cohorts';

/** Null for a name that no channel can have. */
export async function loadChannel(
  request: DashboardRequest,
  name: string,
  canManage: boolean,
): Promise<ChannelPage | null> {
  if (!NAME.test(name)) return null;
  const { reader, range, charted } = request;
  const { rows, ...report } = await readChannelReport(reader, range, { only: name });
  const { rows: days, measured } = await reader.channelDays(charted);
  return {
    row: rows[0] as ChannelRow,
    report,
    days: days.filter((day) => day.name === name),
    periods: measured.names.find((each) => each.name === name)?.periods,
    hasRule: reader.bot.channelRules.some((rule) => canGive(rule, name)),
    cohorts: await loadCohorts(request, name),
    imported: (await importedChannelRows(reader.scope, range, name))[0],
    costList: canManage ? (await botCosts(reader.scope, { channel: name })).toReversed() : undefined,
  };
}
