import { OTHER } from '@/lib/bots/model/bot';
import type { StoredBot } from '@/lib/bots/store/sql/records';
import { clockTime, type ClockTime } from '@/lib/bots/local-time';
import { horizonOf } from '@/lib/bots/model/retention';
import type { Hasher } from '@/lib/bots/secret';
import type { Effect, Entry, Field } from '@/lib/bots/store/sketch-store';
import { formatDay } from '@/lib/common/calendar';
import { MS_PER_DAY } from '@/lib/protocol/day';
import { channelOf } from '@/sdk/src/channel-rules';
import { Rejection, type Item } from './read-item';

/**
 * Update ids in one bitmap. Sequential ids then cost a few bits each, and an id far from all others costs a key of at
 * most 128 bytes, little more than a key of its own would.
 */
const IDS_PER_BITMAP = 1_024;

function effectOf(bot: StoredBot, item: Item, { day, hour }: ClockTime, hasUser: boolean): Effect {
  if (item.dropped) return { day, fields: ['total:dropped'], amount: item.dropped, duplicateAmount: 0 };
  const fields: Field[] = ['total:events', `hour:${hour}`, `kind:${item.kind}`];
  if (!hasUser) fields.push('total:eventsWithoutUser');
  if (item.membership) fields.push(item.membership === 'blocked' ? 'total:blocks' : 'total:unblocks');
  if (item.command) {
    fields.push(`command:${!bot.commands.length || bot.commands.includes(item.command) ? item.command : OTHER}`);
  }
  const channel = item.channel ?? (item.startPayload && channelOf(item.startPayload, bot.channelRules));
  if (channel) fields.push(`channel:${channel}`);
  else if (item.startPayload || item.unmatchedStart) fields.push('total:unmatchedStarts');
  return { day, fields, amount: 1, duplicateAmount: 1, channel };
}

/** Gives the function that turns the items of one batch into entries. Raw ids and payloads go no further than this. */
export function entryMaker(bot: StoredBot, hasher: Hasher, now: number): (item: Item) => Entry | Rejection {
  const firstDay = horizonOf(bot, now).day;
  const auditOneIn = bot.audit && now < bot.audit.endsAt ? bot.audit.oneIn : 0;
  const effects = new Map<string, Effect>();

  function shared(effect: Effect): Effect {
    const key = `${effect.day}\n${effect.amount}\n${effect.fields.join('\n')}`;
    const known = effects.get(key);
    if (!known) effects.set(key, effect);
    return known ?? effect;
  }

  return (item) => {
    const time = item.at === undefined ? now : item.at * 1000;
    if (time > now + MS_PER_DAY) return new Rejection('in_future', 'The event is more than a day in the future.');
    const local = clockTime(bot, Math.max(0, time));
    if (local.day < firstDay) {
      return new Rejection(
        'too_old',
        `The event is older than the retention, which reaches back to ${formatDay(firstDay)}.`,
      );
    }
    if (item.pseudonym && item.fingerprint !== hasher.fingerprint) {
      return new Rejection('wrong_secret', 'The pseudonym was made with a secret other than this server’s HLL_SECRET.');
    }

    const user = item.user === undefined ? item.pseudonym : hasher.pseudonym(bot.id, String(item.user));
    const pseudonym = item.dropped ? undefined : user;
    const { updateId, id = '' } = item;
    return {
      markName:
        updateId === undefined ? `e:${hasher.eventHash(bot.id, id)}` : `u:${Math.floor(updateId / IDS_PER_BITMAP)}`,
      markBit: (updateId ?? 0) % IDS_PER_BITMAP,
      effect: shared(effectOf(bot, item, local, pseudonym !== undefined)),
      pseudonym,
      isAudited: auditOneIn > 0 && pseudonym !== undefined && parseInt(pseudonym.slice(0, 8), 16) % auditOneIn === 0,
    };
  };
}
