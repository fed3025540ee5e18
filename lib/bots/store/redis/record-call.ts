import type { StoredBot } from '@/lib/bots/model/bot';
import { otherField, type Effect, type Entry } from '@/lib/bots/model/counters';
import { dayExpiry } from '@/lib/bots/model/retention';
import { daySketch } from '@/lib/bots/model/sketch-ref';
import { entryOf } from '@/lib/common/lists';
import { auditKeys, countsKey, markKey, sketchKey, stateKey } from './keys';

/** The keys and the JSON that the RECORD script takes. Keys and effects are referred to by position, from 1. */
export function recordCall(bot: StoredBot, batch: readonly Entry[]): { keys: string[]; json: string } {
  const keys = [stateKey(bot.id)];
  const expiries = [0];
  const positions = new Map<string, number>();

  function declare(key: string, expiry: number): number {
    return entryOf(positions, key, () => {
      expiries.push(expiry);
      return keys.push(key);
    });
  }

  function declareDay(day: number): { expiry: number; counts: number; sketch: number } {
    const expiry = dayExpiry(bot, day);
    const sketch = declare(sketchKey(bot.id, daySketch(day)), expiry);
    return { expiry, sketch, counts: declare(countsKey(bot.id, day), expiry) };
  }

  const days = new Map<number, ReturnType<typeof declareDay>>();
  function describe({ day, increments, duplicateAmount, skipsDaySketch }: Effect): object {
    const { expiry, counts, sketch } = entryOf(days, day, () => declareDay(day));
    const sketchOf = (field: string): number => declare(sketchKey(bot.id, daySketch(day, field)), expiry);
    const described = increments.map(({ field, amount, countsUsers }) => {
      if (!countsUsers) return { field, amount };
      // Only the script knows whether the name is within the day's cap.
      return { field, amount, sketch: sketchOf(field), otherSketch: sketchOf(otherField(field)) };
    });
    return { counts, sketch: skipsDaySketch ? undefined : sketch, increments: described, duplicateAmount };
  }

  const effects: object[] = [];
  const effectPositions = new Map<Effect, number>();
  const audited: Record<string, true> = {};
  const entries: (string | number)[] = [];
  for (const { markName, markBit, effect, pseudonym = '', isAudited } of batch) {
    const position = entryOf(effectPositions, effect, () => effects.push(describe(effect)));
    entries.push(declare(markKey(bot.id, markName), 0), markBit, position, pseudonym);
    if (isAudited) audited[pseudonym] = true;
  }

  const { audit: window } = bot;
  const [audit] = window ? auditKeys(bot.id).map((key) => declare(key, window.endsAt)) : [];
  return { keys, json: JSON.stringify({ entries, effects, expiries, audited, audit }) };
}
