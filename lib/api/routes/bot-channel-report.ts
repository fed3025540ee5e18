import { listTable } from '@/lib/api/csv-export';
import { defineRoute } from '@/lib/api/route';
import { rangeQuery, resolveRange } from '@/lib/api/schemas';
import {
  channelReport,
  channelRow,
  type ChannelReport,
  type ChannelRow,
  type Sum,
} from '@/lib/bots/model/channel-report';
import { channelName } from '@/lib/bots/model/costs';
import { readChannelReport } from '@/lib/bots/queries/channel-report';
import { readBot } from '@/lib/bots/queries/reader';
import type { Cell, CsvTable } from '@/lib/http/csv';

const withoutSums = channelRow
  .omit({
    revenue: true,
    cost: true,
    costPerUser: true,
    costPerUserMissing: true,
    costPerPayer: true,
    costPerPayerMissing: true,
    costPerPayerAtLeast: true,
  })
  .extend({ cameBack: channelRow.shape.cameBack.omit({ weeks: true }) });

/** By the name of their column, such as `cost.USD`. */
function sumsOf(row: ChannelRow): Map<string, Cell> {
  const lists = ['revenue', 'cost', 'costPerUser', 'costPerPayer', 'costPerPayerAtLeast'] as const;
  const cells = new Map<string, Cell>();
  for (const list of lists) {
    const sums: (Sum & { margin?: number })[] = row[list] ?? [];
    for (const sum of sums) {
      cells.set(`${list}.${sum.currency}`, sum.amount);
      if (sum.margin !== undefined) cells.set(`${list}Margin.${sum.currency}`, sum.margin);
    }
  }
  return cells;
}

/** Each currency has columns of its own, so that a spreadsheet never adds two. */
function reportTable({ rows }: ChannelReport): CsvTable {
  const table = listTable(withoutSums, rows);
  const sums = rows.map(sumsOf);
  const columns = [...new Set(sums.flatMap((cells) => [...cells.keys()]))].sort();
  return {
    columns: [...table.columns, ...columns],
    rows: table.rows.map((cells, index) => [...cells, ...columns.map((column) => sums[index]?.get(column))]),
  };
}

export const botChannelReportRoute = defineRoute({
  method: 'GET',
  path: '/bots/{botId}/channel-report',
  summary: 'What each of a bot’s channels brought, beside what it cost',
  access: 'read',
  query: rangeQuery.extend({
    channel: channelName.optional().describe('Gives the row of this channel alone, also where it has nothing.'),
  }),
  reply: channelReport,
  table: reportTable,
  async handle({ services, caller, params, query }) {
    const reader = await readBot(services.bots, params.botId);
    const choice = { only: query.channel, withoutCosts: caller.hidesMoney };
    return readChannelReport(reader, resolveRange(query, reader.today), choice);
  },
});
