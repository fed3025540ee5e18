import { z } from 'zod';
import { defineRoute } from '@/lib/api/route';
import { date, done, DONE } from '@/lib/api/schemas';
import { COST_DATES } from '@/lib/bots/model/cost-limits';
import { channelName, cost, type NewCost } from '@/lib/bots/model/costs';
import { botCosts } from '@/lib/bots/queries/costs';
import { addCost, deleteCost } from '@/lib/bots/store/sql/costs';
import { requireBot } from '@/lib/bots/store/sql/records';
import { parseDay } from '@/lib/common/calendar';
import { invalid } from '@/lib/common/errors';
import { MAX_AMOUNT, readMoney, toMajor } from '@/lib/common/money';

const newCost = z.object({
  channel: channelName.describe('As the channel report names it. It need not have had a start yet.'),
  date: date
    .refine(
      (day) => day >= COST_DATES.min && day <= COST_DATES.max,
      `must be from ${COST_DATES.min} to ${COST_DATES.max}`,
    )
    .describe('In the bot’s time zone. A report counts the cost where its range holds this day.'),
  amount: z.number().min(0).max(MAX_AMOUNT).describe('In the currency’s major unit. It is rounded to the minor one.'),
  currency: z.string().regex(/^[A-Za-z]{3}$/, 'must be a code of three letters, such as USD, or XTR for Stars'),
});

const listQuery = z.object({
  from: date.optional().describe('First day, included. Default: that of the first cost.'),
  to: date.optional().describe('Last day, included. Default: that of the last cost.'),
  channel: channelName.optional().describe('Default: every channel.'),
});

function readCost({ channel, date: day, amount, currency }: z.output<typeof newCost>): NewCost {
  const money = readMoney(amount, currency);
  if (typeof money === 'string') throw invalid(money);
  if (amount > 0 && money.minor === 0) {
    const limit = toMajor({ ...money, minor: 1 });
    throw invalid(`amount: must be 0, or at least ${limit} ${money.currency}.`, {
      path: ['amount'],
      rule: 'too_small',
      limit,
    });
  }
  return { channel, day: parseDay(day) as number, ...money };
}

export const botCostRoutes = [
  defineRoute({
    method: 'GET',
    path: '/bots/{botId}/costs',
    summary: 'What was paid for a bot’s channels, by date',
    access: 'read',
    query: listQuery,
    reply: z.object({
      rows: z.array(cost).describe('Empty through a share link that was made without `showRevenue`.'),
    }),
    async handle({ services: { db }, caller, params, query: { from, to, channel } }) {
      const bot = await requireBot(db, params.botId);
      if (from && to && from > to) throw invalid('from: must not be after `to`.');
      // Without their amounts, the rows would still say which channels are paid for, and when.
      if (caller.hidesMoney) return { rows: [] };
      return { rows: await botCosts({ db, botId: bot.id }, { from, to, channel }) };
    },
  }),
  defineRoute({
    method: 'POST',
    path: '/bots/{botId}/costs',
    summary: 'Add what was paid for a channel. Costs of one channel and day add up',
    access: 'manage',
    body: newCost,
    status: 201,
    reply: cost,
    handle: ({ services: { db, clock }, params, body }) => addCost(db, params.botId, readCost(body), clock()),
  }),
  defineRoute({
    method: 'DELETE',
    path: '/bots/{botId}/costs/{costId}',
    summary: 'Delete a cost',
    access: 'manage',
    reply: done,
    async handle({ services: { db }, params }) {
      await deleteCost(db, params.botId, params.costId);
      return DONE;
    },
  }),
];
