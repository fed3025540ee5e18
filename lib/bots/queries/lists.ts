import { OTHER, type NamedFacet } from '@/lib/bots/model/bot';
import { countMargin } from './margins';
import { daySketch, type SketchRef } from '@/lib/bots/store/sketch-store';
import { formatDay, formatMonth, monthOf, type DayRange } from '@/lib/common/calendar';
import { sum } from '@/lib/common/lists';
import type { BotBreakdown, BotChannelDays, BotKindDays, BotMonths } from '@/lib/bots/model/shapes';
import { usersOf, type Source } from './unions';

/** Caps hold for each day, so a long range can have more names than a list should. */
const MAX_NAMED_ROWS = 100;

export type BreakdownFacet = NamedFacet | 'hour';

interface NameRow {
  name: string;
  events: number;
}

const IN_RANGE = '"botId" = ? AND "facet" = ? AND "day" BETWEEN ? AND ?';

/** Sorted here, as the two databases order text differently. */
function byEvents(a: NameRow, b: NameRow): number {
  return b.events - a.events || (a.name < b.name ? -1 : 1);
}

/** Most people start a bot once, so the estimate would often claim more users than there were starts, which are exact. */
function atMostStarts(users: number, { events }: NameRow): number {
  return Math.min(users, events);
}

async function channelUsersByDay(
  { db, botId }: Source,
  { from, to }: DayRange,
): Promise<Map<number, Map<string, number>>> {
  const rows = await db.query<{ day: number; channelUsers: string }>(
    'SELECT "day", "channelUsers" FROM "BotDay" WHERE "botId" = ? AND "day" BETWEEN ? AND ?',
    [botId, from, to],
  );
  return new Map(rows.map(({ day, channelUsers }) => [day, new Map(JSON.parse(channelUsers))]));
}

async function withUsers(source: Source, range: DayRange, rows: NameRow[]): Promise<BotBreakdown['rows']> {
  const sketches = new Map<string, SketchRef[]>(rows.map(({ name }) => [name, []]));
  for (const [day, channels] of await channelUsersByDay(source, range)) {
    for (const name of channels.keys()) (sketches.get(name) ?? sketches.get(OTHER))?.push(daySketch(day, name));
  }
  return Promise.all(
    rows.map(async (row) => {
      const union = await usersOf(source, sketches.get(row.name) ?? []);
      return { ...row, ...union, users: union.users && atMostStarts(union.users, row) };
    }),
  );
}

export async function breakdownRows(
  source: Source,
  facet: BreakdownFacet,
  range: DayRange,
): Promise<BotBreakdown['rows']> {
  const all = await source.db.query<NameRow>(
    `SELECT "name", SUM("count") AS "events" FROM "BotCount" WHERE ${IN_RANGE} GROUP BY "name"`,
    [source.botId, facet, range.from, range.to],
  );
  if (facet === 'hour') {
    const hours = Array.from({ length: 24 }, (_, hour) => String(hour));
    return hours.map((name) => all.find((row) => row.name === name) ?? { name, events: 0 });
  }
  const rows = all
    .filter(({ name }) => name !== OTHER)
    .sort(byEvents)
    .slice(0, MAX_NAMED_ROWS);
  const rest = sum(all, ({ events }) => events) - sum(rows, ({ events }) => events);
  if (rest) rows.push({ name: OTHER, events: rest });
  return facet === 'channel' ? withUsers(source, range, rows) : rows;
}

async function namesByDay(
  { db, botId }: Source,
  facet: NamedFacet,
  { from, to }: DayRange,
): Promise<(NameRow & { day: number })[]> {
  const rows = await db.query<NameRow & { day: number }>(
    `SELECT "day", "name", "count" AS "events" FROM "BotCount" WHERE ${IN_RANGE}`,
    [botId, facet, from, to],
  );
  return rows.sort((a, b) => a.day - b.day || byEvents(a, b));
}

export async function kindDayRows(source: Source, range: DayRange): Promise<BotKindDays['rows']> {
  return (await namesByDay(source, 'kind', range)).map(({ day, ...row }) => ({ date: formatDay(day), ...row }));
}

export async function channelDayRows(source: Source, range: DayRange): Promise<BotChannelDays['rows']> {
  const users = await channelUsersByDay(source, range);
  return (await namesByDay(source, 'channel', range)).map(({ day, ...row }) => ({
    date: formatDay(day),
    ...row,
    users: atMostStarts(users.get(day)?.get(row.name) ?? 0, row),
  }));
}

/** Oldest first: every month that had an event. */
export async function monthRows({ db, botId }: Source): Promise<BotMonths['rows']> {
  const days = await db.query<{ day: number; events: number; users: number | null }>(
    `SELECT c."day", c."count" AS "events", d."users" FROM "BotCount" c
     LEFT JOIN "BotDay" d ON d."botId" = c."botId" AND d."day" = c."day"
     WHERE c."botId" = ? AND c."facet" = 'total' AND c."name" = 'events' ORDER BY c."day"`,
    [botId],
  );
  const unions = await db.query<{ month: number; users: number }>(
    'SELECT "month", "users" FROM "BotMonth" WHERE "botId" = ?',
    [botId],
  );
  const rows = new Map<number, BotMonths['rows'][number]>();
  for (const day of days) {
    const month = monthOf(day.day);
    let row = rows.get(month);
    if (!row) {
      const users = unions.find((union) => union.month === month)?.users ?? 0;
      rows.set(
        month,
        (row = { month: formatMonth(month), users, usersMargin: countMargin(users), userDays: 0, events: 0 }),
      );
    }
    row.userDays += day.users ?? 0;
    row.events += day.events;
  }
  return [...rows.values()];
}
