import type { Bot } from '@/lib/bots/model/bot';
import { OTHER, type Effect, type Field, type Increment } from '@/lib/bots/model/counters';
import type { LocalTime } from '@/lib/common/local-time';
import { channelOf } from '@/sdk/src/channel-rules';
import type { Item } from './read-item';

const oneTo = (field: Field): Increment => ({ field, amount: 1 });

/** What one item adds to the counters of model/counters.ts. */
export function effectOf(bot: Bot, item: Item, { day, clockHour }: LocalTime, hasUser: boolean): Effect {
  if (item.dropped) return { day, increments: [{ field: 'total:dropped', amount: item.dropped }], duplicateAmount: 0 };
  const increments = [oneTo('total:events'), oneTo(`hour:${clockHour}`), oneTo(`kind:${item.kind}`)];
  if (!hasUser) increments.push(oneTo('total:eventsWithoutUser'));
  if (!hasUser && item.missingUser) increments.push(oneTo('total:eventsMissingUser'));
  if (item.membership) increments.push(oneTo(item.membership === 'blocked' ? 'total:blocks' : 'total:unblocks'));
  if (item.command) {
    const isNamed = !bot.commands.length || bot.commands.includes(item.command);
    increments.push(oneTo(`command:${isNamed ? item.command : OTHER}`));
  }
  const channel = item.channel ?? (item.startPayload && channelOf(item.startPayload, bot.channelRules));
  if (channel) increments.push({ field: `channel:${channel}`, amount: 1, countsUsers: true });
  else if (item.startPayload || item.unmatchedStart) increments.push(oneTo('total:unmatchedStarts'));
  return { day, increments, duplicateAmount: 1 };
}
