import type { z } from 'zod';
import { rangeRoute } from '@/lib/api/bot-range-route';
import { listTable } from '@/lib/api/csv-export';
import { defineRoute } from '@/lib/api/route';
import { AUDIENCE_FACETS, botAudience } from '@/lib/bots/model/audience-shapes';
import { botRevenue, botRevenueDays } from '@/lib/bots/model/revenue-shapes';
import { audience } from '@/lib/bots/queries/audience';
import { readBot } from '@/lib/bots/queries/reader';
import { revenue, revenueDays } from '@/lib/bots/queries/revenue';
import { botBreakdown, botChannelDays, botKindDays, botMonths, botStats, botSummary } from '@/lib/bots/model/shapes';
import type { CsvTable } from '@/lib/http/csv';

/** Hours are named by text, which a CSV would mark as such. A spreadsheet sorts and charts them as numbers. */
function hoursTable({ rows }: z.output<typeof botBreakdown>): CsvTable {
  return listTable(
    botBreakdown.shape.rows.element,
    rows.map((row) => ({ ...row, name: Number(row.name) })),
  );
}

export const botStatsRoutes = [
  rangeRoute('stats', 'A bot’s users and events, for a range and by day', botStats, (bot, range) => bot.stats(range)),
  ...(['channel', 'kind', 'command'] as const).map((facet) =>
    rangeRoute(`breakdown/${facet}`, `A bot’s events and users by ${facet}`, botBreakdown, (bot, range) =>
      bot.breakdown(facet, range),
    ),
  ),
  {
    ...rangeRoute('breakdown/hour', 'A bot’s events by hour', botBreakdown, (bot, range) =>
      bot.breakdown('hour', range),
    ),
    table: hoursTable,
  },
  ...AUDIENCE_FACETS.map((facet) =>
    rangeRoute(`breakdown/${facet}`, `A bot’s users by ${facet}, with measureAudience`, botAudience, (bot, range) =>
      audience(bot, facet, range),
    ),
  ),
  rangeRoute('revenue', 'A bot’s payments and payers by currency, for a range and by day', botRevenue, revenue),
  rangeRoute(
    'revenue-days',
    'A bot’s payments by day and currency, as one list',
    botRevenueDays,
    async (bot, range) => {
      const days = await revenueDays(bot.scope, range);
      return {
        rows: days.flatMap(({ date, rows }) => rows.map((row) => ({ date, ...row }))),
        savedOnly: bot.savedOnly,
      };
    },
  ),
  rangeRoute('channel-days', 'A bot’s events and users by day and channel', botChannelDays, (bot, range) =>
    bot.channelDays(range),
  ),
  rangeRoute('kind-days', 'A bot’s events by day and kind', botKindDays, (bot, range) => bot.kindDays(range)),
  defineRoute({
    method: 'GET',
    path: '/bots/{botId}/months',
    summary: 'A bot’s users by calendar month, beside the sum of its days',
    access: 'read',
    reply: botMonths,
    handle: async ({ services, params }) => (await readBot(services.bots, params.botId)).months(),
  }),
  defineRoute({
    method: 'GET',
    path: '/bots/{botId}/summary',
    summary: 'A bot’s last 30 days, and when its last event came',
    access: 'read',
    reply: botSummary,
    handle: async ({ services, params }) => (await readBot(services.bots, params.botId)).summary(),
  }),
];
