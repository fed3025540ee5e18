import type { Bot } from '@/lib/bots/model/bot';
import {
  BEYOND_START,
  channelPayersField,
  currencyPayersField,
  OTHER,
  PAYERS,
  type Effect,
  type Field,
  type Increment,
} from '@/lib/bots/model/counters';
import type { LocalTime } from '@/lib/common/local-time';
import type { Money } from '@/lib/common/money';
import { channelOf } from '@/sdk/src/channel-rules';
import type { Item } from './read-item';

const oneTo = (field: Field): Increment => ({ field, amount: 1 });
const oneWithUserTo = (field: Field): Increment => ({ field, amount: 1, countsUsers: true });
/** A payment of nothing is still a payment, but no counter holds a 0. */
const sumTo = (field: Field, { minor }: Money): Increment[] => (minor ? [{ field, amount: minor }] : []);

function forPayment(money: Money): Increment[] {
  const { currency } = money;
  return [
    oneWithUserTo(PAYERS),
    oneWithUserTo(currencyPayersField(currency)),
    oneTo(`payments:${currency}`),
    ...sumTo(`revenue:${currency}`, money),
  ];
}

function forChannelPayment(money: Money, channel: string): Increment[] {
  const name = `${money.currency}:${channel}`;
  return [
    oneWithUserTo(channelPayersField(channel)),
    oneTo(`channelPayments:${name}`),
    ...sumTo(`channelRevenue:${name}`, money),
  ];
}

function forAudience({ language, premium, chat }: Item): Increment[] {
  const increments: Increment[] = [];
  if (language) increments.push(oneWithUserTo(`language:${language}`));
  if (premium !== undefined) increments.push(oneWithUserTo(premium ? 'premium:yes' : 'premium:no'));
  if (chat) increments.push(oneWithUserTo(`chat:${chat}`));
  return increments;
}

/** For a tracked event, the update that led to it decides: one tracked in the handler of /start is part of the start. */
function isBeyondStart({ tracked, paid, command, channel, startPayload, unmatchedStart }: Item): boolean {
  const isStart = command === '/start' || channel || startPayload || unmatchedStart;
  return !tracked && (paid !== undefined || !isStart);
}

function forEvent(bot: Bot, item: Item, clockHour: number, hasUser: boolean): Increment[] {
  const increments = [
    oneTo('total:events'),
    oneTo('total:detailedEvents'),
    oneTo(`hour:${clockHour}`),
    oneWithUserTo(`kind:${item.kind}`),
  ];
  if (!hasUser) increments.push(oneTo('total:eventsWithoutUser'));
  if (!hasUser && item.missingUser) increments.push(oneTo('total:eventsMissingUser'));
  if (item.membership) increments.push(oneTo(item.membership === 'blocked' ? 'total:blocks' : 'total:unblocks'));
  if (item.command) {
    const isNamed = !bot.commands.length || bot.commands.includes(item.command);
    increments.push(oneWithUserTo(`command:${isNamed ? item.command : OTHER}`));
  }
  const channel = item.channel ?? (item.startPayload && channelOf(item.startPayload, bot.channelRules));
  if (channel) increments.push(oneWithUserTo(`channel:${channel}`));
  else if (item.startPayload || item.unmatchedStart) increments.push(oneTo('total:unmatchedStarts'));
  if (hasUser && isBeyondStart(item)) increments.push(oneWithUserTo(BEYOND_START));
  if (hasUser && bot.measureAudience) increments.push(...forAudience(item));

  const { paid, refunded, fromChannel } = item;
  if (paid) increments.push(...forPayment(paid));
  if (paid && fromChannel) increments.push(...forChannelPayment(paid, fromChannel));
  if (refunded) increments.push(...sumTo(`refunded:${refunded.currency}`, refunded));
  return increments;
}

/** What one item adds to the counters of model/counters.ts. */
export function effectOf(bot: Bot, item: Item, { day, clockHour }: LocalTime, hasUser: boolean): Effect {
  const { dropped, credited, fromChannel } = item;
  if (dropped) return { day, increments: [{ field: 'total:dropped', amount: dropped }], duplicateAmount: 0 };
  if (credited && fromChannel) {
    return { day, increments: forChannelPayment(credited, fromChannel), duplicateAmount: 0, skipsDaySketch: true };
  }
  return { day, increments: forEvent(bot, item, clockHour, hasUser), duplicateAmount: 1 };
}
