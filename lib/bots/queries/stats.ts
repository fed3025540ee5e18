import type { DayFigures } from '@/lib/bots/model/day-figures';
import type { BotRefusalReason } from '@/lib/bots/model/refusal';
import type { BotScope } from '@/lib/bots/model/scope';
import type { BotDay, BotStats } from '@/lib/bots/model/shapes';
import { readNameDays } from '@/lib/bots/store/sql/counters';
import { readDayFigures } from '@/lib/bots/store/sql/days';
import { readNotes } from '@/lib/bots/store/sql/notes';
import { readBotRefusals } from '@/lib/bots/store/sql/refusals';
import { daysOf, formatDay, type DayRange } from '@/lib/common/calendar';
import { entryOf, sum } from '@/lib/common/lists';
import { estimateOf, newUsersOf, QUIET_DAY, returnRateOf, stickinessOf, type DayPair } from './figures';
import { countMargin } from './margins';
import { rangeUsers } from './unions';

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
type DayTotals = typeof NO_COUNTS;

/** Anyone can send a wrong key, so those are on the health page but not in the error rate. */
const COUNT_OF_REFUSAL: Record<BotRefusalReason, keyof DayTotals | undefined> = {
  malformed: 'rejected',
  too_old: 'rejected',
  in_future: 'rejected',
  wrong_secret: 'rejected',
  bad_body: 'rejected',
  write_failed: 'writeErrors',
  wrong_key: undefined,
};

function withErrorRate(counts: DayTotals): DayTotals & { errorRate: number } {
  const errors = counts.rejected + counts.writeErrors + counts.dropped;
  return { ...counts, errorRate: errors && errors / (errors + counts.events + counts.duplicates) };
}

function isCount(name: string | undefined): name is keyof DayTotals {
  return name !== undefined && Object.hasOwn(NO_COUNTS, name);
}

async function loadCounts(
  { db, botId }: BotScope,
  range: DayRange,
): Promise<{ days: Map<number, DayTotals>; total: DayTotals }> {
  const counted = await readNameDays(db, botId, 'total', range);
  const refused = (await readBotRefusals(db, botId, range)).map((row) => ({
    ...row,
    name: COUNT_OF_REFUSAL[row.reason],
  }));
  const days = new Map<number, DayTotals>();
  const total = { ...NO_COUNTS };
  for (const { day, name, count } of [...counted, ...refused]) {
    if (!isCount(name)) continue;
    entryOf(days, day, () => ({ ...NO_COUNTS }))[name] += count;
    total[name] += count;
  }
  return { days, total };
}

async function loadFigures({ db, botId, today }: BotScope, range: DayRange): Promise<(day: number) => DayFigures> {
  const days = await readDayFigures(db, botId, range);
  return (day) => days.get(day) ?? (day > today ? { ...QUIET_DAY, users7: null, users30: null } : QUIET_DAY);
}

type RangeStats = Omit<BotStats, 'timeZone' | 'lastEventAt' | 'savedOnly'>;

export async function rangeStats(scope: BotScope, range: DayRange): Promise<RangeStats> {
  const { db, botId, today } = scope;
  const [union, counts, figuresOf, notes] = await Promise.all([
    rangeUsers(scope, range),
    loadCounts(scope, range),
    loadFigures(scope, { from: Math.min(range.from, today), to: range.to + 7 }),
    readNotes(db, botId, range),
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
