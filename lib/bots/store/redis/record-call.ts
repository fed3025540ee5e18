import { OTHER } from '@/lib/bots/model/bot';
import type { StoredBot } from '@/lib/bots/store/sql/records';
import { dayExpiry } from '@/lib/bots/model/retention';
import { daySketch, type Effect, type Entry } from '@/lib/bots/store/sketch-store';
import { auditKeys, countsKey, markKey, sketchKey, stateKey } from './keys';

/** The keys and the JSON that the RECORD script takes. Keys and effects are referred to by position, from 1. */
export function recordCall(bot: StoredBot, batch: readonly Entry[]): { keys: string[]; json: string } {
  const keys = [stateKey(bot.id)];
  const expiries = [0];
  const positions = new Map<string, number>();

  function declare(key: string, expiry: number): number {
    let position = positions.get(key);
    if (!position) {
      positions.set(key, (position = keys.push(key)));
      expiries.push(expiry);
    }
    return position;
  }

  const days = new Map<number, { expiry: number; counts: number; sketch: number }>();
  function describe({ day, fields, amount, duplicateAmount, channel }: Effect): object {
    let known = days.get(day);
    if (!known) {
      const expiry = dayExpiry(bot, day);
      const sketch = declare(sketchKey(bot.id, daySketch(day)), expiry);
      days.set(day, (known = { expiry, sketch, counts: declare(countsKey(bot.id, day), expiry) }));
    }
    const { expiry, counts, sketch } = known;
    if (!channel) return { counts, sketch, fields, amount, duplicateAmount };
    // Only the script knows whether the channel is within the day's cap.
    const channelSketch = declare(sketchKey(bot.id, daySketch(day, channel)), expiry);
    const otherSketch = declare(sketchKey(bot.id, daySketch(day, OTHER)), expiry);
    return {
      counts,
      sketch,
      fields,
      amount,
      duplicateAmount,
      channel: `channel:${channel}`,
      channelSketch,
      otherSketch,
    };
  }

  const effects: object[] = [];
  const effectPositions = new Map<Effect, number>();
  const audited: Record<string, true> = {};
  const entries: (string | number)[] = [];
  for (const { markName, markBit, effect, pseudonym = '', isAudited } of batch) {
    let position = effectPositions.get(effect);
    if (!position) effectPositions.set(effect, (position = effects.push(describe(effect))));
    entries.push(declare(markKey(bot.id, markName), 0), markBit, position, pseudonym);
    if (isAudited) audited[pseudonym] = true;
  }

  const { audit: window } = bot;
  const [audit] = window ? auditKeys(bot.id).map((key) => declare(key, window.endsAt)) : [];
  return { keys, json: JSON.stringify({ entries, effects, expiries, audited, audit }) };
}
