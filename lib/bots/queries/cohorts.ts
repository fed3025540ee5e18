/** Who came in one week, and what share of them came back in each later one. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { MAX_COHORTS, MAX_WEEKS_AFTER, type BotCohorts, type Cohort } from '@/lib/bots/model/retention-shapes';
import type { BotScope } from '@/lib/bots/model/scope';
import type { Estimate, MissingReason } from '@/lib/bots/model/shapes';
import { readKnownUsers } from '@/lib/bots/store/known-users';
import { estimate, type Registers } from '@/lib/bots/store/sketch/registers';
import { datesOf, formatDay, weekStart, type DayRange } from '@/lib/common/calendar';
import { listChannelWeeks, withChannelUsers } from './channel-weeks';
import { compare, type Comparison } from './comparison';
import { countMargin } from './margins';
import { usersOnlyIn } from './overlap';
import { lastWeeksFrom, readWeekFacts, readWeekUsers, returnedOf, WEEK, weeksOf, type WeekFacts } from './weeks';

/** For so long after counting begins, many of those who look new are the bot's regulars. */
const EARLY_DAYS = 14;

/** Those in `users` and not in `known`. Without `users`, the sketches have expired. */
interface Members {
  week: number;
  size: Estimate | MissingReason;
  isEarly: boolean;
  users?: Registers;
  known?: Registers;
}

const expired = (week: number): Members => ({ week, size: 'expired', isEarly: false });

async function channelMembers(scope: BotScope, facts: WeekFacts, range: DayRange, channel: string): Promise<Members[]> {
  const weeks = await listChannelWeeks(scope, [channel], range);
  return (await withChannelUsers(scope, weeks)).map(({ week, starts, users }) => {
    if (facts.isExpired(week)) return expired(week);
    const value = Math.min(starts, estimate(users));
    return { week, users, size: { value, margin: countMargin(value) }, isEarly: false };
  });
}

async function newMembers(
  scope: BotScope,
  facts: WeekFacts,
  range: DayRange,
  active: ReadonlyMap<number, Registers>,
): Promise<Members[]> {
  const knownBefore = await readKnownUsers(scope, range);
  // Whoever is known before the first event was imported, and then the regulars do not look new.
  const hasImport = knownBefore(facts.firstDays[0] ?? range.from)?.some((rank) => rank > 0);
  const beginnings = [...(hasImport ? [] : facts.firstDays), ...facts.secretChanges];
  return weeksOf(range)
    .filter((week) => facts.hasUsers(week))
    .map((week) => {
      const users = active.get(week);
      const known = users && knownBefore(week);
      if (!users || !known) return expired(week);
      const isEarly = beginnings.some((day) => week >= weekStart(day) && week < weekStart(day) + EARLY_DAYS);
      return { week, users, known, size: usersOnlyIn(users, known) ?? 'too_few', isEarly };
    });
}

/** A cohort against one later week. */
interface Return {
  /** Undefined where the two weeks cannot be compared. */
  comparison?: Comparison;
  partial: Cohort['partial'];
}

function returnsOf(
  { week, users, known }: Members,
  facts: WeekFacts,
  active: ReadonlyMap<number, Registers>,
): Return[] {
  if (!users) return [];
  return [...active]
    .filter(([later]) => later > week && later <= week + MAX_WEEKS_AFTER * WEEK)
    .map(([later, laterUsers]) => ({
      comparison: facts.areComparable(week, later) ? compare(users, laterUsers, known) : undefined,
      partial: facts.partial(later),
    }));
}

function rowOf({ week, size, isEarly }: Members, returns: readonly Return[], facts: WeekFacts): Cohort {
  return {
    week: formatDay(week),
    ...(typeof size === 'string'
      ? { users: null, usersMargin: null, usersMissing: size }
      : { users: size.value, usersMargin: size.margin }),
    partial: facts.partial(week),
    isEarly,
    returned: returns.map(({ comparison, partial }) =>
      comparison ? { ...returnedOf([comparison]), partial } : { share: null, margin: null, missing: 'not_measured' },
    ),
  };
}

/** Ends with the last column that has a whole week in it. */
function overallOf(cohorts: readonly { isEarly: boolean; returns: Return[] }[]): BotCohorts['overall'] {
  const whole = cohorts.map(({ isEarly, returns }) => ({
    isEarly,
    comparisons: returns.map(({ comparison, partial }) => (partial ? undefined : comparison)),
  }));
  const later = whole.filter(({ isEarly, comparisons }) => !isEarly && comparisons.some(Boolean));
  const columns = Array.from({ length: MAX_WEEKS_AFTER }, (_, column) =>
    (later.length ? later : whole).flatMap(({ comparisons }) => comparisons[column] ?? []),
  );
  return columns
    .slice(0, columns.findLastIndex((column) => column.length > 0) + 1)
    .map((column) => (column.length ? returnedOf(column) : { share: null, margin: null, missing: 'not_measured' }));
}

/** The range chooses the cohorts, as whole weeks. Each is then followed up to today. */
export async function readCohorts(
  scope: BotScope,
  asked: DayRange,
  channel?: string,
): Promise<Omit<BotCohorts, 'savedOnly'>> {
  const to = Math.min(asked.to, scope.today);
  if (asked.from > to) return { ...datesOf(asked), rows: [], overall: [] };
  const range = { from: Math.max(weekStart(asked.from), lastWeeksFrom(to, MAX_COHORTS)), to };
  const facts = await readWeekFacts(scope);
  const followed = weeksOf({ from: range.from, to: Math.min(scope.today, to + MAX_WEEKS_AFTER * WEEK) });
  const active = await readWeekUsers(
    scope,
    followed.filter((week) => !facts.isExpired(week)),
  );
  const members =
    channel === undefined
      ? await newMembers(scope, facts, range, active)
      : await channelMembers(scope, facts, range, channel);

  const cohorts: (Members & { returns: Return[] })[] = [];
  for (const each of members) {
    cohorts.push({ ...each, returns: returnsOf(each, facts, active) });
    await nextTurn();
  }
  return {
    ...datesOf(range),
    rows: cohorts.map((cohort) => rowOf(cohort, cohort.returns, facts)),
    overall: overallOf(cohorts),
  };
}
