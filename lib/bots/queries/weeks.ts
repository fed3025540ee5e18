/** Calendar weeks, each named by the day number of its Monday, and what can be said from their sketches. */
import { firstTrafficDay, hasRealEvents } from '@/lib/bots/model/measured';
import type { Cohort, Returned } from '@/lib/bots/model/retention-shapes';
import type { BotScope } from '@/lib/bots/model/scope';
import { ALL_USERS } from '@/lib/bots/model/sketch-ref';
import type { Registers } from '@/lib/bots/store/sketch/registers';
import { readActiveDays } from '@/lib/bots/store/sql/days';
import { readIncidents } from '@/lib/bots/store/sql/incidents';
import { readBotRefusals } from '@/lib/bots/store/sql/refusals';
import { readDayUnions } from '@/lib/bots/store/sql/sketch-unions';
import { daysOf, weekStart, type DayRange } from '@/lib/common/calendar';
import type { Comparison } from './comparison';
import { shareOf } from './overlap';

export const WEEK = 7;

export function weekRange(week: number): DayRange {
  return { from: week, to: week + WEEK - 1 };
}

/** Where `count` weeks begin, the last of which has `day` in it. */
export function lastWeeksFrom(day: number, count: number): number {
  return weekStart(day) - (count - 1) * WEEK;
}

/** Every week that has a day in the range. */
export function weeksOf({ from, to }: DayRange): number[] {
  return daysOf({ from: weekStart(from), to }).filter((day) => day === weekStart(day));
}

export interface WeekFacts {
  /** The first day with an event, and the first of regular use. */
  firstDays: number[];
  secretChanges: number[];
  hasUsers(week: number): boolean;
  isExpired(week: number): boolean;
  partial(week: number): Cohort['partial'];
  /** False across a change of the secret, after which nobody is recognised. */
  areComparable(week: number, later: number): boolean;
}

export async function readWeekFacts({ db, botId, today, horizon }: BotScope): Promise<WeekFacts> {
  const ever = { from: 0, to: today };
  const [activeDays, incidents, refusals] = await Promise.all([
    readActiveDays(db, botId),
    readIncidents(db, botId, ever),
    readBotRefusals(db, botId, ever),
  ]);
  const weeksWith = (days: readonly { day: number }[]): Set<number> => new Set(days.map(({ day }) => weekStart(day)));
  const daysWithUsers = activeDays.filter(({ users }) => users > 0);
  const daysWithEvents = new Set(activeDays.map(({ day }) => day));
  const withUsers = weeksWith(daysWithUsers);
  const expired = weeksWith(daysWithUsers.filter(({ day }) => day < horizon.day));
  const withLoss = weeksWith([
    ...incidents.filter(({ kind }) => kind === 'gap'),
    ...refusals.filter(({ day }) => !daysWithEvents.has(day)),
  ]);
  const secretChanges = incidents.filter(({ kind }) => kind === 'secret_changed').map(({ day }) => day);
  const firstDays = [activeDays[0]?.day, firstTrafficDay(activeDays.filter(hasRealEvents))];
  return {
    firstDays: firstDays.filter((day) => day !== undefined),
    secretChanges,
    hasUsers: (week) => withUsers.has(week),
    isExpired: (week) => expired.has(week),
    partial(week) {
      if (week === weekStart(today)) return 'unfinished';
      return withLoss.has(week) ? 'lost_data' : undefined;
    },
    areComparable: (week, later) => !secretChanges.some((day) => day >= week && day < later + WEEK),
  };
}

/** By week, all the users of the bot. */
export async function readWeekUsers(
  { db, botId }: BotScope,
  weeks: readonly number[],
): Promise<Map<number, Registers>> {
  const wanted = weeks.map((week) => ({ field: ALL_USERS, ...weekRange(week) }));
  const unions = await readDayUnions(db, botId, wanted);
  return new Map(weeks.map((week, index) => [week, unions[index] as Registers]));
}

export function returnedOf(comparisons: readonly Comparison[]): Returned {
  const share = shareOf(comparisons);
  return share ? { share: share.value, margin: share.margin } : { share: null, margin: null, missing: 'too_few' };
}
