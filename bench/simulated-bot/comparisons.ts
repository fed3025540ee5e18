/** Sets what the API answers about a simulated bot beside the truth. */
import type { ChannelReport, ChannelRow } from '@/lib/bots/model/channel-report';
import type { BotCohorts, BotFunnel } from '@/lib/bots/model/retention-shapes';
import type { BotRevenue, CurrencyRow } from '@/lib/bots/model/revenue-shapes';
import type { BotBreakdown, BotStats } from '@/lib/bots/model/shapes';
import { parseDay, type DayRange } from '@/lib/common/calendar';
import { sum } from '@/lib/common/lists';
import { CHANNELS, DAILY_COST } from './traffic';
import { inBoth, type Truth, type Users } from './truth';

/** `shown` is null where the figure was hidden. An exact figure has a margin of 0. */
export type Figure = [shown: number | null | undefined, margin: number | null | undefined, truth: number];

export interface Question {
  /** Gives the reply of one of the bot's routes, for `range`. */
  ask<Reply>(route: string, query?: Record<string, string>): Promise<Reply>;
  range: DayRange;
  truth: Truth;
}

const MINOR_UNITS = { XTR: 1, USD: 100 };

/** As they are asked for, and as the truth names them. */
const FUNNEL_STEPS = {
  'command:start': 'command:/start',
  'command:buy': 'command:/buy',
  'kind:checkout': 'kind:checkout',
  paid: 'paid',
};

function daysFrom(date: string, length: number): DayRange {
  const from = parseDay(date) ?? NaN;
  return { from, to: from + length - 1 };
}

const weekAfter = ({ from, to }: DayRange, weeks: number): DayRange => ({ from: from + 7 * weeks, to: to + 7 * weeks });

function sumsOf(rows: readonly CurrencyRow[], range: DayRange, truth: Truth): Figure[] {
  return Object.entries(MINOR_UNITS).flatMap(([currency, unit]): Figure[] => {
    const { amount = 0, payments = 0, refunded = 0 } = rows.find((row) => row.currency === currency) ?? {};
    return [
      [amount, 0, truth.total(`amount:${currency}`, range) / unit],
      [refunded, 0, truth.total(`refunded:${currency}`, range) / unit],
      [payments, 0, truth.total(`payments:${currency}`, range)],
    ];
  });
}

/** For the range, each of its days and each channel. */
export async function exactSums({ ask, range, truth }: Question): Promise<Figure[]> {
  const { rows, days } = await ask<BotRevenue>('revenue');
  const channels = (await ask<ChannelReport>('channel-report')).rows;
  return [
    ...sumsOf(rows, range, truth),
    ...days.flatMap((day) => sumsOf(day.rows, daysFrom(day.date, 1), truth)),
    ...CHANNELS.map((channel): Figure => {
      const amount = channels.find(({ name }) => name === channel)?.revenue?.[0]?.amount ?? 0;
      return [amount, 0, truth.total(`amount:USD:${channel}`, range) / MINOR_UNITS.USD];
    }),
  ];
}

async function users({ ask, range, truth }: Question): Promise<Figure[]> {
  const stats = await ask<BotStats>('stats');
  const figuresOf = (shown: Pick<BotStats, 'users' | 'usersMargin' | 'newUsers'>, days: DayRange): Figure[] => [
    [shown.users, shown.usersMargin, truth.users('all', days).size],
    [shown.newUsers?.value, shown.newUsers?.margin, truth.users('new', days).size],
  ];
  return [
    ...figuresOf(stats, range),
    ...stats.days.slice(0, 7).flatMap((day) => figuresOf(day, daysFrom(day.date, 1))),
  ];
}

async function payers({ ask, range, truth }: Question): Promise<Figure[]> {
  const revenue = await ask<BotRevenue>('revenue');
  return [
    [revenue.payers, revenue.payersMargin, truth.users('paid', range).size],
    ...revenue.rows.flatMap((row): Figure[] => {
      const { size } = truth.users(`paid:${row.currency}`, range);
      return [
        [row.payers, row.payersMargin, size],
        [row.revenuePerPayer, row.revenuePerPayerMargin, (row.amount ?? NaN) / size],
      ];
    }),
  ];
}

async function lists({ ask, range, truth }: Question): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const facet of ['command', 'kind', 'language']) {
    for (const { name, users, usersMargin } of (await ask<BotBreakdown>(`breakdown/${facet}`)).rows)
      figures.push([users, usersMargin, truth.users(`${facet}:${name}`, range).size]);
  }
  return figures;
}

async function cohorts({ ask, truth }: Question): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const channel of [undefined, ...CHANNELS]) {
    for (const row of (await ask<BotCohorts>('cohorts', channel ? { channel } : {})).rows) {
      const week = daysFrom(row.week, 7);
      const members = truth.users(channel ? `channel:${channel}` : 'new', week);
      figures.push([row.users, row.usersMargin, members.size]);
      row.returned.forEach(({ share, margin }, index) => {
        const returned = inBoth(members, truth.users('all', weekAfter(week, index + 1)));
        figures.push([share, margin, returned.length / members.size]);
      });
    }
  }
  return figures;
}

function onlyStarted(group: Users, { range, truth }: Question): number {
  return group.size - inBoth(group, truth.users('beyondStart', range)).length;
}

async function funnels(question: Question): Promise<Figure[]> {
  const { ask, range, truth } = question;
  const figures: Figure[] = [];
  for (const first of CHANNELS.map((channel) => `channel:${channel}`)) {
    const group = truth.users(first, range);
    const overlaps = Object.values(FUNNEL_STEPS).map((name) => inBoth(group, truth.users(name, range)).length);
    const truths = [group.size, ...overlaps, onlyStarted(group, question)];
    const { rows } = await ask<BotFunnel>('funnel', {
      steps: [first, ...Object.keys(FUNNEL_STEPS), 'only_start'].join(),
    });
    figures.push(...rows.map(({ users, margin }, index): Figure => [users, margin, truths[index] ?? NaN]));
  }
  return figures;
}

function cameBackShare({ name, cameBack }: ChannelRow, truth: Truth): number {
  const weeks = cameBack.weeks.map((monday) => {
    const week = daysFrom(monday, 7);
    const members = truth.users(`channel:${name}`, week);
    return { members: members.size, returned: inBoth(members, truth.users('all', weekAfter(week, 1))).length };
  });
  return sum(weeks, ({ returned }) => returned) / sum(weeks, ({ members }) => members);
}

async function channels(question: Question): Promise<Figure[]> {
  const { ask, range, truth } = question;
  const cost = DAILY_COST * (range.to - range.from + 1);
  return (await ask<ChannelReport>('channel-report')).rows.flatMap((row): Figure[] => {
    const group = truth.users(`channel:${row.name}`, range);
    const paid = new Set([
      ...inBoth(group, truth.users('paid', range)),
      ...truth.users(`paid:from:${row.name}`, range),
    ]);
    const [perUser, perPayer] = [row.costPerUser?.[0], row.costPerPayer?.[0]];
    return [
      [row.users, row.usersMargin, group.size],
      [row.newUsers, row.newUsersMargin, truth.users(`new:${row.name}`, range).size],
      [row.onlyStarted, row.onlyStartedMargin, onlyStarted(group, question)],
      [row.cameBack.share, row.cameBack.margin, cameBackShare(row, truth)],
      [row.payers, row.payersMargin, paid.size],
      [perUser?.amount, perUser?.margin, cost / group.size],
      [perPayer?.amount, perPayer?.margin, cost / paid.size],
    ];
  });
}

export const ESTIMATES = { users, payers, lists, cohorts, funnels, channels };
