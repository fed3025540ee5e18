import { isKept } from '@/lib/bots/model/retention';
import type { BotScope } from '@/lib/bots/model/scope';
import type { BotStats } from '@/lib/bots/model/shapes';
import { daySketch, monthSketch, type SketchRef } from '@/lib/bots/model/sketch-ref';
import { listDaysWithUsers } from '@/lib/bots/store/sql/days';
import { monthOf, monthRange, type DayRange } from '@/lib/common/calendar';
import { countMargin } from './margins';

export type UnionUsers = Pick<BotStats, 'users' | 'usersMargin' | 'usersMissing'>;

/** The whole union or nothing: a part would pass for a quiet time. */
export async function usersOf(scope: BotScope, sketches: readonly SketchRef[]): Promise<UnionUsers> {
  if (!sketches.every((ref) => isKept(ref, scope.horizon))) {
    return { users: null, usersMargin: null, usersMissing: 'expired' };
  }
  const users = await scope.countUnion(sketches);
  return { users, usersMargin: countMargin(users) };
}

/** A month's sketch stands for its days where the range holds all of them that had users. */
export async function rangeUsers(scope: BotScope, { from, to }: DayRange): Promise<UnionUsers> {
  const wholeMonths = { from: monthRange(monthOf(from)).from, to: monthRange(monthOf(to)).to };
  const days = await listDaysWithUsers(scope.db, scope.botId, wholeMonths);
  const isInRange = (day: number): boolean => day >= from && day <= to;
  const cutMonths = new Set(days.filter((day) => !isInRange(day)).map(monthOf));
  const months = new Set(days.map(monthOf).filter((month) => !cutMonths.has(month) && month >= scope.horizon.month));
  const looseDays = days.filter((day) => isInRange(day) && !months.has(monthOf(day)));
  return usersOf(scope, [...[...months].map(monthSketch), ...looseDays.map((day) => daySketch(day))]);
}
