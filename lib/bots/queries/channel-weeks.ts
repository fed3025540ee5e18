import type { BotScope } from '@/lib/bots/model/scope';
import type { Registers } from '@/lib/bots/store/sketch/registers';
import { readNameDays } from '@/lib/bots/store/sql/counters';
import { readDayUnions } from '@/lib/bots/store/sql/sketch-unions';
import { weekStart, type DayRange } from '@/lib/common/calendar';
import { addTo, entryOf } from '@/lib/common/lists';
import { weekRange } from './weeks';

export interface ChannelWeek {
  channel: string;
  week: number;
  starts: number;
}

/** The whole weeks that have a day in the range and a start from one of `channels`. Each channel's oldest is first. */
export async function listChannelWeeks(
  { db, botId }: BotScope,
  channels: readonly string[],
  { from, to }: DayRange,
): Promise<ChannelWeek[]> {
  const days = await readNameDays(db, botId, 'channel', { from: weekStart(from), to: weekRange(weekStart(to)).to });
  const starts = new Map<string, Map<number, number>>();
  for (const { name, day, count } of days.toSorted((a, b) => a.day - b.day)) {
    const weeks = entryOf(starts, name, () => new Map<number, number>());
    addTo(weeks, weekStart(day), count);
  }
  return channels.flatMap((channel) =>
    Array.from(starts.get(channel) ?? [], ([week, count]) => ({ channel, week, starts: count })),
  );
}

export async function withChannelUsers(
  { db, botId }: BotScope,
  weeks: readonly ChannelWeek[],
): Promise<(ChannelWeek & { users: Registers })[]> {
  const wanted = weeks.map(({ channel, week }) => ({ field: `channel:${channel}`, ...weekRange(week) }));
  const unions = await readDayUnions(db, botId, wanted);
  return weeks.map((each, index) => ({ ...each, users: unions[index] as Registers }));
}
