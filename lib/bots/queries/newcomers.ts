/**
 * How many of a group's users were not known before, from the registers that they raise above the known users'. It looks
 * only at the group's own registers, so that it can be asked of every channel on every day, which `compare` cannot.
 */
import type { Estimate } from '@/lib/bots/model/shapes';
import { MAX_RANK, REGISTER_COUNT, type Hit, type Registers } from '@/lib/bots/store/sketch/registers';
import { sum } from '@/lib/common/lists';
import { likeliestLoad, RANK_CHANCES } from './comparison';
import { areTooFew, marginInUsers } from './overlap';

export interface Newcomers {
  /** How often the group's users started the bot, which is about how many they are. */
  starts: number;
  value: number;
  variance: number;
  /** What each newcomer adds to the variance, by the chance of raising no register. */
  varianceOfOne: number;
}

const chanceOf = (rank: number): number => RANK_CHANCES[rank] as number;

export function newcomersAmong(known: Registers): (group: readonly Hit[], starts: number) => Newcomers {
  const knownRoom = known.reduce((room, rank) => room + chanceOf(rank), 0);
  const varianceOfOne = REGISTER_COUNT / knownRoom - 1;
  return (group, starts) => {
    const raised = new Uint32Array(MAX_RANK + 1);
    let room = knownRoom;
    for (const { index, rank } of group) {
      const floor = known[index] as number;
      if (rank <= floor) continue;
      (raised[rank] as number)++;
      room += chanceOf(rank) - chanceOf(floor);
    }
    const { load, variance } = likeliestLoad(raised, room);
    const value = load * REGISTER_COUNT;
    return { starts, value, variance: Math.max(0, variance * REGISTER_COUNT ** 2 - value), varianceOfOne };
  };
}

/** A user is new on one day only, so days add up. `users` is how many came on those days, new or not. */
export function sumNewcomers(days: readonly Newcomers[], users: number): Estimate | null {
  if (!users) return { value: 0, margin: 0 };
  const ofOne = sum(days, (day) => day.starts * day.varianceOfOne) / sum(days, (day) => day.starts);
  if (areTooFew(users, ofOne / 2 / users)) return null;
  // As if two more had raised a register, without which finding none would claim no error.
  const variance = sum(days, (day) => day.variance) + 2 * ofOne * (1 + ofOne);
  return { value: Math.min(users, Math.round(sum(days, (day) => day.value))), margin: marginInUsers(variance) };
}
