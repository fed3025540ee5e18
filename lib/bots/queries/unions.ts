import { isKept, type Horizon } from '@/lib/bots/model/retention';
import { countMargin } from './margins';
import { daySketch, monthSketch, type SketchRef } from '@/lib/bots/store/sketch-store';
import { monthOf, monthRange, type DayRange } from '@/lib/common/calendar';
import type { SqlReader } from '@/lib/db/database';
import type { BotStats } from '@/lib/bots/model/shapes';

/** What the queries of one bot read from. */
export interface Source {
  db: SqlReader;
  botId: string;
  today: number;
  horizon: Horizon;
  countUnion(sketches: readonly SketchRef[]): Promise<number>;
}

export type UnionUsers = Pick<BotStats, 'users' | 'usersMargin' | 'usersMissing'>;

/** The whole union or nothing: a part would pass for a quiet time. */
export async function usersOf(source: Source, sketches: readonly SketchRef[]): Promise<UnionUsers> {
  if (!sketches.every((ref) => isKept(ref, source.horizon))) {
    return { users: null, usersMargin: null, usersMissing: 'expired' };
  }
  const users = await source.countUnion(sketches);
  return { users, usersMargin: countMargin(users) };
}

/** A month's sketch stands for its days where the range holds all of them that had users. */
export async function rangeUsers(source: Source, { from, to }: DayRange): Promise<UnionUsers> {
  const rows = await source.db.query<{ day: number }>(
    'SELECT "day" FROM "BotDay" WHERE "botId" = ? AND "day" BETWEEN ? AND ? AND "users" > 0',
    [source.botId, monthRange(monthOf(from)).from, monthRange(monthOf(to)).to],
  );
  const days = rows.map(({ day }) => day);
  const isInRange = (day: number): boolean => day >= from && day <= to;
  const cutMonths = new Set(days.filter((day) => !isInRange(day)).map(monthOf));
  const months = new Set(days.map(monthOf).filter((month) => !cutMonths.has(month) && month >= source.horizon.month));
  const looseDays = days.filter((day) => isInRange(day) && !months.has(monthOf(day)));
  return usersOf(source, [...[...months].map(monthSketch), ...looseDays.map((day) => daySketch(day))]);
}
