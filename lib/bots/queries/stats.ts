import type { DayFigures } from '@/lib/bots/model/day-figures';
import { wasAllRefused } from '@/lib/bots/model/measured';
import { isAppRefusalReason, type AppRefusalReason, type BotRefusalReason } from '@/lib/bots/model/refusal';
import type { BotScope } from '@/lib/bots/model/scope';
import type { BotDay, BotStats } from '@/lib/bots/model/shapes';
import { readNameDays } from '@/lib/bots/store/sql/counters';
import { readDayFigures } from '@/lib/bots/store/sql/days';
import { readIncidents } from '@/lib/bots/store/sql/incidents';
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
  eventsMissingUser: 0,
  blocks: 0,
  unblocks: 0,
  unmatchedStarts: 0,
  rejected: 0,
  writeErrors: 0,
  dropped: 0,
  wrongKeys: 0,
};
type DayTotals = typeof NO_COUNTS;

const COUNT_OF_REFUSAL: Record<Exclude<BotRefusalReason, AppRefusalReason>, keyof DayTotals> = {
  malformed: 'rejected',
  too_old: 'rejected',
  in_future: 'rejected',
  wrong_secret: 'rejected',
  bad_body: 'rejected',
  write_failed: 'writeErrors',
  wrong_key: 'wrongKeys',
};

/** A write error is counted at each attempt and mostly arrives later, and anyone can send a wrong key: neither is a loss. */
function withErrorRate(counts: DayTotals): DayTotals & { errorRate: number } {
  const errors = counts.rejected + counts.dropped;
  return { ...counts, errorRate: errors && errors / (errors + counts.events + counts.duplicates) };
}

function isCount(name: string): name is keyof DayTotals {
  return Object.hasOwn(NO_COUNTS, name);
}

async function loadCounts({ db, botId }: BotScope, range: DayRange): Promise<(day: number) => DayTotals> {
  const counted = await readNameDays(db, botId, 'total', range);
  const refused = (await readBotRefusals(db, botId, range)).flatMap(({ reason, ...row }) =>
    isAppRefusalReason(reason) ? [] : [{ ...row, name: COUNT_OF_REFUSAL[reason] }],
  );
  const days = new Map<number, DayTotals>();
  for (const { day, name, count } of [...counted, ...refused]) {
    if (isCount(name)) entryOf(days, day, () => ({ ...NO_COUNTS }))[name] += count;
  }
  return (day) => days.get(day) ?? NO_COUNTS;
}

function sumOfTotals(days: readonly DayTotals[]): DayTotals {
  const total = { ...NO_COUNTS };
  for (const name of Object.keys(total).filter(isCount)) total[name] = sum(days, (day) => day[name]);
  return total;
}

async function loadFigures({ db, botId, today }: BotScope, range: DayRange): Promise<(day: number) => DayFigures> {
  const days = await readDayFigures(db, botId, range);
  return (day) => days.get(day) ?? (day > today ? { ...QUIET_DAY, users7: null, users30: null } : QUIET_DAY);
}

type RangeStats = Omit<
  BotStats,
  | 'timeZone'
  | 'lifetimeUsers'
  | 'lifetimeSince'
  | 'firstEventOn'
  | 'trafficFrom'
  | 'lastEventAt'
  | 'wrongKey'
  | 'savedOnly'
>;

/** @param testDays Days with nothing but test events, whose user was never going to come back. */
export async function rangeStats(
  scope: BotScope,
  range: DayRange,
  testDays: readonly number[] = [],
): Promise<RangeStats> {
  const { db, botId, today } = scope;
  const withReturns = { ...range, to: range.to + 7 };
  const [union, countsOf, figuresOf, incidents] = await Promise.all([
    rangeUsers(scope, range),
    loadCounts(scope, withReturns),
    loadFigures(scope, { from: Math.min(range.from, today), to: withReturns.to }),
    readIncidents(db, botId, withReturns),
  ]);
  const lostDays = new Set(incidents.filter(({ kind }) => kind === 'gap').map(({ day }) => day));
  /** On any other day, users who came may look as if they had stayed away. */
  const isComplete = (day: number): boolean => day < today && !lostDays.has(day) && !wasAllRefused(countsOf(day));

  const pairs = (days: number[], gap: 1 | 7): DayPair[] =>
    days.flatMap((day) => {
      const [first, later] = [figuresOf(day), figuresOf(day + gap)];
      const both = gap === 1 ? later.withDayBefore : later.withWeekBefore;
      return isComplete(day + gap) && first.users && both !== null
        ? [{ first: first.users, later: later.users, union: both }]
        : [];
    });

  function figuresFor(
    days: number[],
  ): Pick<BotDay, 'users7' | 'users30' | 'newUsers' | 'stickiness' | 'return1' | 'return7'> {
    const latest = figuresOf(Math.max(days[0] ?? today, Math.min(days.at(-1) ?? today, today)));
    const realDays = days.filter((day) => !testDays.includes(day));
    const finished = realDays.filter(isComplete).map(figuresOf);
    return {
      users7: estimateOf(latest.users7),
      users30: estimateOf(latest.users30),
      newUsers: newUsersOf(days.map(figuresOf)),
      stickiness: stickinessOf(finished) ?? stickinessOf([latest]),
      return1: returnRateOf(pairs(realDays, 1)),
      return7: returnRateOf(pairs(realDays, 7)),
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
    ...withErrorRate(sumOfTotals(days.map(countsOf))),
    days: days.map((day) => ({
      date: formatDay(day),
      users: figuresOf(day).users,
      usersMargin: countMargin(figuresOf(day).users),
      ...figuresFor([day]),
      notes: incidents.filter((incident) => incident.day === day).map(({ kind }) => kind),
      ...withErrorRate(countsOf(day)),
    })),
  };
}
