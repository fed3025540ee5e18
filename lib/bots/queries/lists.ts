import { OTHER, type BotFacet } from '@/lib/bots/model/counters';
import type { BotScope } from '@/lib/bots/model/scope';
import type { BotBreakdown, BotChannelDays, BotKindDays, BotMonths } from '@/lib/bots/model/shapes';
import { daySketch, type SketchRef } from '@/lib/bots/model/sketch-ref';
import { listUnmeasuredDays, readNameDays, sumByName } from '@/lib/bots/store/sql/counters';
import { readActiveDays, readChannelUsers } from '@/lib/bots/store/sql/days';
import { readMonthUsers } from '@/lib/bots/store/sql/months';
import { formatDay, formatMonth, monthOf, type DayRange } from '@/lib/common/calendar';
import { entryOf, sum } from '@/lib/common/lists';
import { withFieldUsers } from './field-users';
import { countMargin } from './margins';
import { usersOf } from './unions';

/** Caps hold for each day, so a long range can have more names than a list should. */
const MAX_NAMED_ROWS = 100;

export type BreakdownFacet = 'channel' | 'kind' | 'command' | 'hour';

interface NameRow {
  name: string;
  events: number;
}

/** Sorted here, as the two databases order text differently. */
function byEvents(a: NameRow, b: NameRow): number {
  return b.events - a.events || (a.name < b.name ? -1 : 1);
}

/** Most people start a bot once, so the estimate would often claim more users than there were starts, which are exact. */
function atMostStarts(users: number, { events }: NameRow): number {
  return Math.min(users, events);
}

async function withUsers(scope: BotScope, range: DayRange, rows: NameRow[]): Promise<BotBreakdown['rows']> {
  const sketches = new Map<string, SketchRef[]>(rows.map(({ name }) => [name, []]));
  for (const [day, channels] of await readChannelUsers(scope.db, scope.botId, range)) {
    for (const name of channels.keys())
      (sketches.get(name) ?? sketches.get(OTHER))?.push(daySketch(day, `channel:${name}`));
  }
  return Promise.all(
    rows.map(async (row) => {
      const union = await usersOf(scope, range, sketches.get(row.name) ?? []);
      return { ...row, ...union, users: union.users && atMostStarts(union.users, row) };
    }),
  );
}

async function eventsByName({ db, botId }: BotScope, facet: BotFacet, range: DayRange): Promise<NameRow[]> {
  return (await sumByName(db, botId, facet, range)).map(({ name, count }) => ({ name, events: count }));
}

/** The most events first, and last the rest as OTHER. */
export async function nameRows(scope: BotScope, facet: BotFacet, range: DayRange): Promise<NameRow[]> {
  const all = await eventsByName(scope, facet, range);
  const rows = all
    .filter(({ name }) => name !== OTHER)
    .sort(byEvents)
    .slice(0, MAX_NAMED_ROWS);
  const rest = sum(all, ({ events }) => events) - sum(rows, ({ events }) => events);
  return rest ? [...rows, { name: OTHER, events: rest }] : rows;
}

export async function breakdownRows(
  scope: BotScope,
  facet: BreakdownFacet,
  range: DayRange,
): Promise<BotBreakdown['rows']> {
  if (facet === 'hour') {
    const all = await eventsByName(scope, facet, range);
    const hours = Array.from({ length: 24 }, (_, hour) => String(hour));
    return hours.map((name) => all.find((row) => row.name === name) ?? { name, events: 0 });
  }
  const rows = await nameRows(scope, facet, range);
  if (facet === 'channel') return withUsers(scope, range, rows);
  return withFieldUsers(scope, facet, range, rows, await listUnmeasuredDays(scope.db, scope.botId, range));
}

async function namesByDay(
  { db, botId }: BotScope,
  facet: BotFacet,
  range: DayRange,
): Promise<(NameRow & { day: number })[]> {
  const rows = (await readNameDays(db, botId, facet, range)).map(({ day, name, count }) => ({
    day,
    name,
    events: count,
  }));
  return rows.sort((a, b) => a.day - b.day || byEvents(a, b));
}

export async function kindDayRows(scope: BotScope, range: DayRange): Promise<BotKindDays['rows']> {
  return (await namesByDay(scope, 'kind', range)).map(({ day, ...row }) => ({ date: formatDay(day), ...row }));
}

export async function channelDayRows(scope: BotScope, range: DayRange): Promise<BotChannelDays['rows']> {
  const users = await readChannelUsers(scope.db, scope.botId, range);
  return (await namesByDay(scope, 'channel', range)).map(({ day, ...row }) => ({
    date: formatDay(day),
    ...row,
    users: atMostStarts(users.get(day)?.get(row.name) ?? 0, row),
  }));
}

/** Oldest first: every month that had an event. */
export async function monthRows({ db, botId }: BotScope): Promise<BotMonths['rows']> {
  const days = await readActiveDays(db, botId);
  const monthUsers = await readMonthUsers(db, botId);
  const rows = new Map<number, BotMonths['rows'][number]>();
  for (const day of days) {
    const month = monthOf(day.day);
    const users = monthUsers.get(month) ?? 0;
    const row = entryOf(rows, month, () => ({
      month: formatMonth(month),
      users,
      usersMargin: countMargin(users),
      userDays: 0,
      events: 0,
    }));
    row.userDays += day.users;
    row.events += day.events;
  }
  return [...rows.values()];
}
