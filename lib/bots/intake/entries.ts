import type { StoredBot } from '@/lib/bots/model/bot';
import type { Entry } from '@/lib/bots/model/counters';
import type { Hasher } from '@/lib/bots/model/hasher';
import type { BotRefusal } from '@/lib/bots/model/refusal';
import { horizonOf } from '@/lib/bots/model/retention';
import { formatDay } from '@/lib/common/calendar';
import { localTime } from '@/lib/common/local-time';
import { Refusal } from '@/lib/common/refusal';
import { MS_PER_DAY } from '@/lib/protocol/day';
import { effectOf } from './effects';
import type { Item } from './read-item';

/**
 * Update ids in one bitmap. Sequential ids then cost a few bits each, and an id far from all others costs a key of at
 * most 128 bytes, little more than a key of its own would.
 */
const IDS_PER_BITMAP = 1_024;

/** Gives the function that turns the items of one batch into entries. Raw ids and payloads go no further than this. */
export function entryMaker(bot: StoredBot, hasher: Hasher, now: number): (item: Item) => Entry | BotRefusal {
  const firstDay = horizonOf(bot, now).day;
  const auditOneIn = bot.audit && now < bot.audit.endsAt ? bot.audit.oneIn : 0;

  return (item) => {
    const time = item.at === undefined ? now : item.at * 1000;
    if (time > now + MS_PER_DAY) return new Refusal('in_future', 'The event is more than a day in the future.');
    const local = localTime(Math.max(0, time), bot.timeZone);
    if (local.day < firstDay) {
      return new Refusal(
        'too_old',
        `The event is older than the retention, which reaches back to ${formatDay(firstDay)}.`,
      );
    }
    if (item.pseudonym && item.fingerprint !== hasher.fingerprint) {
      return new Refusal('wrong_secret', 'The pseudonym was made with a secret other than this server’s HLL_SECRET.');
    }

    const user = item.user === undefined ? item.pseudonym : hasher.pseudonym(bot.id, String(item.user));
    const pseudonym = item.dropped || item.refunded ? undefined : user;
    const { updateId, id = '' } = item;
    return {
      markName:
        updateId === undefined ? `e:${hasher.eventHash(bot.id, id)}` : `u:${Math.floor(updateId / IDS_PER_BITMAP)}`,
      markBit: (updateId ?? 0) % IDS_PER_BITMAP,
      effect: effectOf(bot, item, local, pseudonym !== undefined),
      pseudonym,
      isAudited:
        auditOneIn > 0 &&
        !item.credited &&
        pseudonym !== undefined &&
        parseInt(pseudonym.slice(0, 8), 16) % auditOneIn === 0,
    };
  };
}
