/** Who was known before a day, which is what tells new users from others in the roll-up, in cohorts and in channels. */
import type { BotScope } from '@/lib/bots/model/scope';
import { daysOf, monthOf, monthRange, type DayRange } from '@/lib/common/calendar';
import { emptyRegisters, mergeRegisters, type Registers } from './sketch/registers';
import { listDaysWithUsers } from './sql/days';
import { readImportedUsers } from './sql/imports';
import { readLifetime, type Lifetime } from './sql/lifetime';
import { readUserSketches } from './sql/sketches';

type Scope = Pick<BotScope, 'db' | 'botId' | 'horizon'>;

/** The saved sketches of all users. */
export interface UserHistory {
  days: Map<number, Registers>;
  months: Map<number, Registers>;
  /** Days that had users, and whose sketches have expired. */
  lostDays: Set<number>;
  /** By the day on which they first came. */
  imported: Map<number, Registers>;
  lifetime: Lifetime | undefined;
}

/** Has every day from the first of the month in which `range` begins. Earlier days are left to their months. */
export async function readUserHistory({ db, botId, horizon }: Scope, range: DayRange): Promise<UserHistory> {
  const firstDay = monthRange(monthOf(range.from)).from;
  // Days can be kept for longer than their months, and then stand in for them.
  const days = await readUserSketches(db, botId, 'day', { from: monthRange(horizon.month).from, to: firstDay - 1 });
  const months = await readUserSketches(db, botId, 'month');
  const counted = await listDaysWithUsers(db, botId, { from: firstDay, to: range.to });
  const imported = await readImportedUsers(db, botId, firstDay);
  // Last, as a sketch that expires meanwhile goes into it.
  const lifetime = await readLifetime(db, botId);
  return { days, months, lostDays: new Set(counted.filter((day) => !days.has(day))), imported, lifetime };
}

/**
 * Everyone who came before `day`, in registers that are the caller's to change. Undefined where an earlier day of its
 * month has expired, as that day's users would pass for new. It is quickest where days are asked for in rising order.
 */
export type KnownBefore = (day: number) => Registers | undefined;

/** Each sketch, with the last day on which any of its users can first have come. */
export function datedSketches(history: UserHistory): { lastDay: number; registers: Registers }[] {
  const { days, months, imported, lifetime } = history;
  return [
    ...Array.from([...days, ...imported], ([day, registers]) => ({ lastDay: day, registers })),
    ...Array.from(months, ([month, registers]) => ({ lastDay: monthRange(month).to, registers })),
    ...(lifetime ? [lifetime] : []),
  ];
}

function isWholeBefore({ lostDays, lifetime }: UserHistory, day: number): boolean {
  if (lifetime && day <= lifetime.lastDay) return false;
  const isMissing = (earlier: number): boolean =>
    lostDays.has(earlier) && !(lifetime && earlier >= lifetime.wholeFromDay);
  return !daysOf({ from: monthRange(monthOf(day)).from, to: day - 1 }).some(isMissing);
}

export function knownUsersOf(history: UserHistory): KnownBefore {
  const sketches = datedSketches(history);
  let known = emptyRegisters();
  let mergedBefore = -Infinity;
  return (day) => {
    if (!isWholeBefore(history, day)) return undefined;
    if (day < mergedBefore) [known, mergedBefore] = [emptyRegisters(), -Infinity];
    for (const { lastDay, registers } of sketches) {
      if (lastDay >= mergedBefore && lastDay < day) mergeRegisters(known, registers);
    }
    mergedBefore = day;
    return known.slice();
  };
}

/** For the days of `range`. Save the bot first, as `readBot` does. */
export async function readKnownUsers(scope: Scope, range: DayRange): Promise<KnownBefore> {
  return knownUsersOf(await readUserHistory(scope, range));
}
