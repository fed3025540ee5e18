import { isWithin, wasAllRefused } from '@/lib/bots/model/measured';
import { formatDay, type DayRange } from '@/lib/common/calendar';
import { localTime } from '@/lib/common/local-time';
import { NORM_DAYS } from '@/lib/common/norm';
import type { BotReader } from './reader';
import { findUnusualDays, type UnusualDay } from './unusual-days';

/** The unusual days of a range, newest first. Each is judged by the days before it, in the range or not. */
export async function diagnose(reader: BotReader, range: DayRange): Promise<UnusualDay[]> {
  const span = { from: Math.max(0, range.from - NORM_DAYS), to: Math.min(range.to, reader.today) };
  if (span.to < range.from) return [];
  const [stats, channelDays] = await Promise.all([reader.stats(span), reader.channelDays(span)]);

  const channels = new Map<string, Map<string, number>>();
  for (const { date, name, events } of channelDays.rows) {
    channels.set(date, (channels.get(date) ?? new Map<string, number>()).set(name, events));
  }
  // While the store is away, the day of the last save is cut short and later ones are empty: none of them fell.
  const { savedOnly, timeZone, trafficFrom } = stats;
  const savedDay = savedOnly && localTime(Date.parse(savedOnly.savedAt ?? '') || 0, timeZone).day;
  const unfinishedFrom = formatDay(Math.min(savedDay ?? reader.today, reader.today));

  const figures = stats.days.map(
    ({ date, users, events, duplicates, blocks, writeErrors, wrongKeys, notes: incidents, ...day }) => ({
      date,
      users,
      events,
      duplicates,
      blocks,
      errors: day.rejected + day.dropped,
      writeErrors,
      wrongKeys,
      oldKey: incidents.includes('old_key'),
      allRefused: wasAllRefused({ ...day, events, writeErrors, wrongKeys }),
      channels: channels.get(date) ?? new Map<string, number>(),
      unmeasuredChannels: new Set(
        channelDays.measured.names.filter(({ periods }) => !isWithin(periods, date)).map(({ name }) => name),
      ),
      gap: incidents.includes('gap'),
      secretChanged: incidents.includes('secret_changed'),
      unfinished: date >= unfinishedFrom,
    }),
  );
  const first = formatDay(range.from);
  const beforeTraffic = figures.filter(({ date }) => trafficFrom === null || date < trafficFrom).length;
  return findUnusualDays(figures, beforeTraffic)
    .filter(({ date }) => date >= first)
    .reverse();
}
