/** Who started the bot from each channel, and how many of them were new on the day they did. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { BotScope } from '@/lib/bots/model/scope';
import { readKnownUsers } from '@/lib/bots/store/known-users';
import { decodeSketch } from '@/lib/bots/store/sketch/codec';
import { emptyRegisters, hitsIn, type Registers } from '@/lib/bots/store/sketch/registers';
import { readFieldSketches } from '@/lib/bots/store/sql/field-sketches';
import { chunksOf } from '@/lib/common/lists';
import { newcomersAmong, type Newcomers } from './newcomers';

/** Under 5 MB, with every channel of a day at its full size. */
const DAYS_PER_STATEMENT = 7;

export interface Starters {
  users: Registers;
  /** For each day with a start. Undefined where those who were known before one of them have expired. */
  newcomers: Newcomers[] | undefined;
}

/** `startsByChannel` has each channel's starts by day, on days whose sketches are kept. */
export async function readStarters(
  scope: BotScope,
  startsByChannel: ReadonlyMap<string, ReadonlyMap<number, number>>,
): Promise<Map<string, Starters>> {
  const channels = Array.from(startsByChannel, ([name, starts]) => {
    const starters: Starters = { users: emptyRegisters(), newcomers: [] };
    return { name, starts, starters };
  });
  const byField = new Map(channels.map((channel) => [`channel:${channel.name}`, channel]));
  const days = [...new Set(channels.flatMap(({ starts }) => [...starts.keys()]))].sort((a, b) => a - b);
  const spanOf = (some: number[]): { from: number; to: number } => ({ from: Math.min(...some), to: Math.max(...some) });
  const knownBefore = days.length ? await readKnownUsers(scope, spanOf(days)) : undefined;

  for (const chunk of chunksOf(days, DAYS_PER_STATEMENT)) {
    const sketches = await readFieldSketches(scope.db, scope.botId, [...byField.keys()], spanOf(chunk));
    for (const day of chunk) {
      const known = knownBefore?.(day);
      const newcomersOf = known && newcomersAmong(known);
      for (const { field, bytes } of sketches.filter((sketch) => sketch.day === day)) {
        const { starts, starters } = byField.get(field) as (typeof channels)[number];
        const users = hitsIn(decodeSketch(bytes));
        for (const { index, rank } of users) starters.users[index] = Math.max(rank, starters.users[index] as number);
        if (newcomersOf) starters.newcomers?.push(newcomersOf(users, starts.get(day) ?? 0));
        else starters.newcomers = undefined;
      }
      await nextTurn();
    }
  }
  return new Map(channels.map(({ name, starters }) => [name, starters]));
}
