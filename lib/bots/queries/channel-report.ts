import { MAX_REPORTED_CHANNELS, type ChannelReport, type ChannelRow, type Sum } from '@/lib/bots/model/channel-report';
import { splitChannelMoney } from '@/lib/bots/model/counters';
import type { NextWeek } from '@/lib/bots/model/retention-shapes';
import type { BotScope } from '@/lib/bots/model/scope';
import type { MissingReason } from '@/lib/bots/model/shapes';
import { sumCosts } from '@/lib/bots/store/sql/costs';
import { readNameDays, sumByName } from '@/lib/bots/store/sql/counters';
import { listImportedChannels } from '@/lib/bots/store/sql/imports';
import { datesOf, type DayRange } from '@/lib/common/calendar';
import { entryOf, sum } from '@/lib/common/lists';
import { toMajor, type Money } from '@/lib/common/money';
import { readChannelPeople, startsOf, type ChannelCounts, type Figure, type People } from './channel-people';
import { measuredNames } from './measured-names';
import { nextWeekReturnByChannel } from './next-week';
import type { BotReader } from './reader';
import { unitCost } from './unit-cost';

/** All that is known exactly of a channel. */
interface Channel extends ChannelCounts {
  revenue: Money[];
  cost: Money[];
}

const unused = (name: string): Channel => ({ name, startsByDay: new Map(), payments: 0, revenue: [], cost: [] });

async function readChannels({ db, botId }: BotScope, range: DayRange, withoutCosts: boolean): Promise<Channel[]> {
  const channels = new Map<string, Channel>();
  const named = (name: string): Channel => entryOf(channels, name, () => unused(name));
  for (const { name, day, count } of await readNameDays(db, botId, 'channel', range)) {
    named(name).startsByDay.set(day, count);
  }
  for (const { name, count } of await sumByName(db, botId, 'channelPayments', range)) {
    named(splitChannelMoney(name).channel).payments += count;
  }
  for (const { name, count } of await sumByName(db, botId, 'channelRevenue', range)) {
    const { channel, currency } = splitChannelMoney(name);
    named(channel).revenue.push({ currency, minor: count });
  }
  const costs = withoutCosts ? [] : await sumCosts(db, botId, range);
  for (const { channel, ...money } of costs) named(channel).cost.push(money);
  return [...channels.values()];
}

/** Sorted here, as the two databases order text differently. */
function listed(channels: readonly Channel[]): Channel[] {
  const ranked = channels
    .map((channel) => ({ channel, starts: startsOf(channel) }))
    .sort((a, b) => b.starts - a.starts || (a.channel.name < b.channel.name ? -1 : 1))
    .map(({ channel }) => channel);
  const hasMoney = ({ cost, payments }: Channel): number => Number(cost.length > 0 || payments > 0);
  const kept = new Set(ranked.toSorted((a, b) => hasMoney(b) - hasMoney(a)).slice(0, MAX_REPORTED_CHANNELS));
  return ranked.filter((channel) => kept.has(channel));
}

function inMajorUnits(amounts: readonly Money[]): Sum[] {
  const sums = amounts.map((money) => ({ currency: money.currency, amount: toMajor(money) }));
  return sums.sort((a, b) => (a.currency < b.currency ? -1 : 1));
}

async function readRevenue(
  { db, botId }: BotScope,
  range: DayRange,
  channels: readonly Channel[],
): Promise<ChannelReport['revenue']> {
  const named = channels.flatMap(({ revenue }) => revenue);
  const totals = await sumByName(db, botId, 'revenue', range);
  return inMajorUnits(totals.map(({ name, count }) => ({ currency: name, minor: count }))).map((total) => {
    const { currency } = total;
    const minor = sum(named, (money) => (money.currency === currency ? money.minor : 0));
    return { ...total, withChannel: toMajor({ currency, minor }) };
  });
}

type FigureFields<Name extends string> = Record<Name | `${Name}Margin`, number | null> &
  Partial<Record<`${Name}Missing`, MissingReason>>;

function fieldsOf<Name extends string>(name: Name, figure: Figure): FigureFields<Name> {
  const fields =
    typeof figure === 'string'
      ? { [name]: null, [`${name}Margin`]: null, [`${name}Missing`]: figure }
      : { [name]: figure.value, [`${name}Margin`]: figure.margin };
  return fields as FigureFields<Name>;
}

function rowOf(channel: Channel, people: People, cameBack: NextWeek): ChannelRow {
  const cost = inMajorUnits(channel.cost);
  const perUser = unitCost(cost, people.users);
  const perPayer = unitCost(cost, people.payers);
  return {
    name: channel.name,
    starts: startsOf(channel),
    isPartial: people.isPartial,
    ...fieldsOf('users', people.users),
    ...fieldsOf('newUsers', people.newUsers),
    ...fieldsOf('onlyStarted', people.onlyStarted),
    cameBack,
    ...fieldsOf('payers', people.payers),
    payments: channel.payments,
    revenue: inMajorUnits(channel.revenue),
    cost,
    costPerUser: perUser.amounts,
    costPerUserMissing: perUser.missing,
    costPerPayer: perPayer.amounts,
    costPerPayerMissing: perPayer.missing,
    costPerPayerAtLeast: perPayer.atLeast,
  };
}

interface RowChoice {
  /** The one row is this channel's, also where nothing is known of it. */
  only?: string;
  /** For a reader who may not see costs, which would otherwise show in which channels have a row. */
  withoutCosts?: boolean;
}

export async function readChannelReport(
  { scope, savedOnly }: BotReader,
  range: DayRange,
  { only, withoutCosts = false }: RowChoice = {},
): Promise<ChannelReport> {
  const all = await readChannels(scope, range, withoutCosts);
  const channels = only === undefined ? listed(all) : [all.find(({ name }) => name === only) ?? unused(only)];
  const people = await readChannelPeople(scope, range, channels);
  const cameBack = await nextWeekReturnByChannel(
    scope,
    range,
    channels.map(({ name }) => name),
  );
  return {
    ...datesOf(range),
    rows: channels.map((each) => rowOf(each, people.get(each.name) as People, cameBack.get(each.name) as NextWeek)),
    totalRows: only === undefined ? all.length : 1,
    importedChannels: (await listImportedChannels(scope.db, scope.botId)).sort(),
    payments: sum(await sumByName(scope.db, scope.botId, 'payments', range), ({ count }) => count),
    revenue: await readRevenue(scope, range, all),
    measured: await measuredNames(scope, 'channel', range),
    savedOnly,
  };
}
