import { countMargin } from './margins';
import { daysOf, formatDay, type DayRange } from '@/lib/common/calendar';
import { sum } from '@/lib/common/lists';
import {
  estimateOf,
  newUsersOf,
  QUIET_DAY,
  returnRateOf,
  stickinessOf,
  type DayFigures,
  type DayPair,
} from './figures';
import type { BotDay, BotStats, FaultReason, NoteKind } from '@/lib/bots/model/shapes';
import { rangeUsers, type Source } from './unions';

const NO_COUNTS = {
  events: 0,
  duplicates: 0,
  eventsWithoutUser: 0,
  blocks: 0,
  unblocks: 0,
  unmatchedStarts: 0,
  rejected: 0,
  writeErrors: 0,
  dropped: 0,
};
type Counts = typeof NO_COUNTS;

/** Anyone can send a wrong key, so those are on the health page but not in the error rate. */
const COUNT_OF_FAULT: Record<FaultReason, keyof Counts | undefined> = {
  malformed: 'rejected',
  too_old: 'rejected',
  in_future: 'rejected',
  wrong_secret: 'rejected',
  bad_body: 'rejected',
  write_failed: 'writeErrors',
  wrong_key: undefined,
};

function withErrorRate(counts: Counts): Counts & { errorRate: number } {
  const errors = counts.rejected + counts.writeErrors + counts.dropped;
  return { ...counts, errorRate: errors && errors / (errors + counts.events + counts.duplicates) };
}

async function loadCounts(
  { db, botId }: Source,
  { from, to }: DayRange,
): Promise<{ days: Map<number, Counts>; total: Counts }> {
  const inRange = '"botId" = ? AND "day" BETWEEN ? AND ?';
  const totals = await db.query<{ day: number; name: keyof Counts; count: number }>(
    `SELECT "day", "name", "count" FROM "BotCount" WHERE "facet" = 'total' AND ${inRange}`,
    [botId, from, to],
  );
  const faults = await db.query<{ day: number; reason: FaultReason; count: number }>(
    `SELECT "day", "reason", "count" FROM "BotFault" WHERE ${inRange}`,
    [botId, from, to],
  );
  const days = new Map<number, Counts>();
  const total = { ...NO_COUNTS };
  for (const { day, name, count } of [
    ...totals,
    ...faults.map((row) => ({ ...row, name: COUNT_OF_FAULT[row.reason] })),
  ]) {
    if (!name) continue;
    const counts = days.get(day) ?? { ...NO_COUNTS };
    counts[name] += count;
    total[name] += count;
    days.set(day, counts);
  }
  return { days, total };
}

async function loadFigures({ db, botId, today }: Source, { from, to }: DayRange): Promise<(day: number) => DayFigures> {
  const rows = await db.query<DayFigures & { day: number }>(
    `SELECT "day", ${Object.keys(QUIET_DAY).map((name) => `"${name}"`)} FROM "BotDay" WHERE "botId" = ? AND "day" BETWEEN ? AND ?`,
    [botId, from, to],
  );
  const days = new Map(rows.map((row) => [row.day, row]));
  return (day) => days.get(day) ?? (day > today ? { ...QUIET_DAY, users7: null, users30: null } : QUIET_DAY);
}

type RangeStats = Omit<BotStats, 'timeZone' | 'lastEventAt' | 'savedOnly'>;

export async function rangeStats(source: Source, range: DayRange): Promise<RangeStats> {
  const { db, botId, today } = source;
  const [union, counts, figuresOf, notes] = await Promise.all([
    rangeUsers(source, range),
    loadCounts(source, range),
    loadFigures(source, { from: Math.min(range.from, today), to: range.to + 7 }),
    db.query<{ day: number; kind: NoteKind }>(
      'SELECT "day", "kind" FROM "BotNote" WHERE "botId" = ? AND "day" BETWEEN ? AND ? ORDER BY "kind"',
      [botId, range.from, range.to],
    ),
  ]);

  const pairs = (days: number[], gap: 1 | 7): DayPair[] =>
    days.flatMap((day) => {
      const [first, later] = [figuresOf(day), figuresOf(day + gap)];
      const both = gap === 1 ? later.withDayBefore : later.withWeekBefore;
      return day + gap < today && first.users && both !== null
        ? [{ first: first.users, later: later.users, union: both }]
        : [];
    });

  function figuresFor(
    days: number[],
  ): Pick<BotDay, 'users7' | 'users30' | 'newUsers' | 'stickiness' | 'return1' | 'return7'> {
    const latest = figuresOf(Math.max(days[0] ?? today, Math.min(days.at(-1) ?? today, today)));
    const finished = days.filter((day) => day < today).map(figuresOf);
    return {
      users7: estimateOf(latest.users7),
      users30: estimateOf(latest.users30),
      newUsers: newUsersOf(days.map(figuresOf)),
      stickiness: stickinessOf(finished) ?? stickinessOf([latest]),
      return1: returnRateOf(pairs(days, 1)),
      return7: returnRateOf(pairs(days, 7)),
    };
  }

  const days = daysOf(range);
  return {
    from: formatDay(range.from),
    to: formatDay(range.to),
    today: formatDay(today),
    ...union,
    userDays: sum(days, (day) => figuresOf(day).users),
    ...figuresFor(days),
    ...withErrorRate(counts.total),
    days: days.map((day) => ({
      date: formatDay(day),
      users: figuresOf(day).users,
      usersMargin: countMargin(figuresOf(day).users),
      ...figuresFor([day]),
      notes: notes.filter((note) => note.day === day).map(({ kind }) => kind),
      ...withErrorRate(counts.days.get(day) ?? NO_COUNTS),
    })),
  };
}
