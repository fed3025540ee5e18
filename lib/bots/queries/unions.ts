import { splitField } from '@/lib/bots/model/counters';
import { isKept } from '@/lib/bots/model/retention';
import type { BotScope } from '@/lib/bots/model/scope';
import type { BotStats } from '@/lib/bots/model/shapes';
import { ALL_USERS, daySketch, monthSketch, type SketchRef } from '@/lib/bots/model/sketch-ref';
import { listDaysWithUsers, readChannelUsers, readDayFigures } from '@/lib/bots/store/sql/days';
import { readMonthUsers } from '@/lib/bots/store/sql/months';
import { monthOf, monthRange, type DayRange } from '@/lib/common/calendar';
import { countMargin } from './margins';

export type UnionUsers = Pick<BotStats, 'users' | 'usersMargin' | 'usersMissing'>;

/** What a sketch said before it expired, which is kept for good. */
async function savedUsers({ db, botId }: BotScope, { span, period, field }: SketchRef): Promise<number | undefined> {
  if (span === 'month') return (await readMonthUsers(db, botId)).get(period);
  const day = { from: period, to: period };
  if (field === ALL_USERS) return (await readDayFigures(db, botId, day)).get(period)?.users;
  return (await readChannelUsers(db, botId, day)).get(period)?.get(splitField(field).name);
}

function withMargin(users: number | undefined): UnionUsers {
  if (users === undefined) return { users: null, usersMargin: null, usersMissing: 'expired' };
  return { users, usersMargin: countMargin(users) };
}

/** The whole union or nothing: a part would pass for a quiet time. One day needs no union, and is always known. */
export async function usersOf(scope: BotScope, range: DayRange, sketches: readonly SketchRef[]): Promise<UnionUsers> {
  if (sketches.every((ref) => isKept(ref, scope.horizon))) return withMargin(await scope.countUnion(sketches));
  const [only, another] = sketches;
  return withMargin(only && !another && range.from === range.to ? await savedUsers(scope, only) : undefined);
}

/** A month's sketch stands for its days where the range holds all of them that had users. */
export async function rangeUsers(scope: BotScope, range: DayRange): Promise<UnionUsers> {
  const { from, to } = range;
  const wholeMonths = { from: monthRange(monthOf(from)).from, to: monthRange(monthOf(to)).to };
  const days = await listDaysWithUsers(scope.db, scope.botId, wholeMonths);
  const isInRange = (day: number): boolean => day >= from && day <= to;
  const cutMonths = new Set(days.filter((day) => !isInRange(day)).map(monthOf));
  const months = new Set(days.map(monthOf).filter((month) => !cutMonths.has(month) && month >= scope.horizon.month));
  const looseDays = days.filter((day) => isInRange(day) && !months.has(monthOf(day)));
  const sketches = [...[...months].map(monthSketch), ...looseDays.map((day) => daySketch(day))];
  const union = await usersOf(scope, range, sketches);
  const isOneMonth = monthOf(from) === monthOf(to) && from === wholeMonths.from && to === wholeMonths.to;
  return union.usersMissing && isOneMonth ? withMargin(await savedUsers(scope, monthSketch(monthOf(from)))) : union;
}
