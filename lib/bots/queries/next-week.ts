/** One figure of retention for each channel, so that they can stand side by side. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { NextWeek } from '@/lib/bots/model/retention-shapes';
import type { BotScope } from '@/lib/bots/model/scope';
import type { Registers } from '@/lib/bots/store/sketch/registers';
import { formatDay, weekStart, type DayRange } from '@/lib/common/calendar';
import { listChannelWeeks, withChannelUsers, type ChannelWeek } from './channel-weeks';
import { compare } from './comparison';
import { readWeekFacts, readWeekUsers, returnedOf, WEEK } from './weeks';

/** Of each channel, the latest. It bounds the work for a long list of channels. */
const MAX_WEEKS = 13;

/**
 * Takes together the weeks that have a day in the range and whose next week has ended. A range too recent for any is
 * widened back to the latest such week.
 */
export async function nextWeekReturnByChannel(
  scope: BotScope,
  range: DayRange,
  channels: readonly string[],
): Promise<Map<string, NextWeek>> {
  const lastWeek = weekStart(scope.today) - 2 * WEEK;
  const facts = await readWeekFacts(scope);
  const listed = await listChannelWeeks(scope, channels, { from: Math.min(range.from, lastWeek), to: range.to });

  function obstacleTo({ week }: ChannelWeek): NextWeek['missing'] {
    if (week > lastWeek) return 'too_early';
    if (facts.isExpired(week)) return 'expired';
    return facts.partial(week + WEEK) || !facts.areComparable(week, week + WEEK) ? 'not_measured' : undefined;
  }

  const weeksOfChannel = (name: string): ChannelWeek[] => listed.filter(({ channel }) => channel === name);
  const usable = channels.flatMap((name) =>
    weeksOfChannel(name)
      .filter((each) => !obstacleTo(each))
      .slice(-MAX_WEEKS),
  );
  const cohorts = await withChannelUsers(scope, usable);
  const active = await readWeekUsers(scope, [...new Set(usable.map(({ week }) => week + WEEK))]);

  const figures = new Map<string, NextWeek>();
  for (const name of channels) {
    const own = cohorts.filter(({ channel }) => channel === name);
    const figure = returnedOf(own.map(({ week, users }) => compare(users, active.get(week + WEEK) as Registers)));
    const latest = weeksOfChannel(name).at(-1);
    const missing = !own.length && latest ? obstacleTo(latest) : figure.missing;
    figures.set(name, { ...figure, missing, weeks: own.map(({ week }) => formatDay(week)) });
    await nextTurn();
  }
  return figures;
}
