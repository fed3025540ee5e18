/** The users of counters that have sketches of their own, such as each command, over a range. */
import { OTHER, type BotFacet } from '@/lib/bots/model/counters';
import type { BotScope } from '@/lib/bots/model/scope';
import type { MissingReason } from '@/lib/bots/model/shapes';
import { emptyRegisters, estimate, mergeRegisters } from '@/lib/bots/store/sketch/registers';
import { readNameDays } from '@/lib/bots/store/sql/counters';
import { readDayUnions } from '@/lib/bots/store/sql/sketch-unions';
import type { DayRange } from '@/lib/common/calendar';
import { chunksOf, entryOf } from '@/lib/common/lists';
import { countMargin } from './margins';
import type { UnionUsers } from './unions';

/** Each takes 16 KB while it is read, and a long range can have thousands of names behind OTHER. */
const FIELDS_AT_ONCE = 128;

/** The users of each list of fields together. The caller checks that none of their sketches has expired. */
export async function countFieldUsers(
  { db, botId }: BotScope,
  range: DayRange,
  lists: readonly (readonly string[])[],
): Promise<number[]> {
  const unions = lists.map(emptyRegisters);
  const wanted = unions.flatMap((union, index) => (lists[index] ?? []).map((field) => ({ ...range, field, union })));
  for (const chunk of chunksOf(wanted, FIELDS_AT_ONCE)) {
    const read = await readDayUnions(db, botId, chunk);
    chunk.forEach(({ union }, index) => mergeRegisters(union, read[index] ?? union));
  }
  return unions.map(estimate);
}

/** Where most people act once, an estimate would often claim more users than there were events, which are exact. */
export function usersAtMost(users: number, events: number): UnionUsers {
  const capped = Math.min(users, events);
  return { users: capped, usersMargin: countMargin(capped) };
}

/**
 * A row gets all of its users or a reason, never a part. The row OTHER also stands for every name that has no row.
 * @param partialDays Days on which events were counted without these sketches.
 */
export async function withFieldUsers<Row extends { name: string; events: number }>(
  scope: BotScope,
  facet: BotFacet,
  range: DayRange,
  rows: readonly Row[],
  partialDays: readonly number[] = [],
): Promise<(Row & UnionUsers)[]> {
  const listed = new Set(rows.map(({ name }) => name));
  const partial = new Set(partialDays);
  const fields = new Map<string, Set<string>>();
  const reasons = new Map<string, MissingReason>();
  for (const { name, day } of await readNameDays(scope.db, scope.botId, facet, range)) {
    const row = listed.has(name) ? name : OTHER;
    entryOf(fields, row, () => new Set()).add(`${facet}:${name}`);
    if (partial.has(day)) reasons.set(row, 'not_measured');
    else if (day < scope.horizon.day && !reasons.has(row)) reasons.set(row, 'expired');
  }
  const lists = rows.map(({ name }) => (reasons.has(name) ? [] : [...(fields.get(name) ?? [])]));
  const counts = await countFieldUsers(scope, range, lists);
  return rows.map((row, index) => {
    const usersMissing = reasons.get(row.name);
    if (usersMissing) return { ...row, users: null, usersMargin: null, usersMissing };
    return { ...row, ...usersAtMost(counts[index] ?? 0, row.events) };
  });
}
