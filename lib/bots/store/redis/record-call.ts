import type { StoredBot } from '@/lib/bots/model/bot';
import { capOf, type Effect, type Entry } from '@/lib/bots/model/counters';
import { dayExpiry } from '@/lib/bots/model/retention';
import { daySketch } from '@/lib/bots/model/sketch-ref';
import { entryOf } from '@/lib/common/lists';
import { auditKeys, countsKey, markKey, sketchKey, stateKey } from './keys';

/** A day of the batch. */
interface Day {
  day: number;
  expiry: number;
  counts: number;
  sketch: number;
  /** The positions of its counters by their fields: those that count users, and the rest. */
  withUsers: Map<string, number>;
  withoutUsers: Map<string, number>;
}

/** The keys and the JSON that the RECORD script takes. Keys, counters and effects are referred to by position, from 1. */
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

  function declareDay(day: number): Day {
    const expiry = dayExpiry(bot, day);
    const sketch = declare(sketchKey(bot.id, daySketch(day)), expiry);
    const counts = declare(countsKey(bot.id, day), expiry);
    return { day, expiry, sketch, counts, withUsers: new Map(), withoutUsers: new Map() };
  }

  const counters: object[] = [];
  function declareCounter(day: Day, field: string, countsUsers = false): number {
    return entryOf(countsUsers ? day.withUsers : day.withoutUsers, field, () => {
      const sketch = countsUsers ? declare(sketchKey(bot.id, daySketch(day.day, field)), day.expiry) : undefined;
      const cap = capOf(field);
      // Only the script knows whether the name is within the day's cap.
      const other = cap && declareCounter(day, cap.other, countsUsers);
      return counters.push({ counts: day.counts, field, sketch, group: cap?.group, limit: cap?.limit, other });
    });
  }

  const days = new Map<number, Day>();
  function describe(effect: Effect): object {
    const day = entryOf(days, effect.day, () => declareDay(effect.day));
    const increments: number[] = [];
    for (const { field, amount, countsUsers } of effect.increments) {
      increments.push(declareCounter(day, field, countsUsers), amount);
    }
    return {
      sketch: effect.skipsDaySketch ? undefined : day.sketch,
      increments,
      duplicates: declareCounter(day, 'total:duplicates'),
      duplicateAmount: effect.duplicateAmount,
    };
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
  return { keys, json: JSON.stringify({ entries, effects, counters, expiries, audited, audit }) };
}
