/** Whether the users of a channel, command or kind all went into its own sketches. */
import { NAME_CAPS, OTHER } from '@/lib/bots/model/counters';
import type { StepFacet } from '@/lib/bots/model/funnel-steps';
import { isWithin } from '@/lib/bots/model/measured';
import type { BotScope } from '@/lib/bots/model/scope';
import { readNameDays } from '@/lib/bots/store/sql/counters';
import { formatDay, type DayRange } from '@/lib/common/calendar';
import { entryOf, sum } from '@/lib/common/lists';
import { periodsOfName } from './measured-names';

export interface NameCoverage {
  events: number;
  /** On some day its events would have been counted as OTHER, or not at all. */
  hasHoles: boolean;
}

/** By day, the names that were counted under themselves, on the days that also have OTHER. */
function namesBesideOther(counts: readonly { day: number; name: string }[]): [number, Set<string>][] {
  const namesByDay = new Map<number, Set<string>>();
  for (const { day, name } of counts) entryOf(namesByDay, day, () => new Set()).add(name);
  return [...namesByDay].filter(([, names]) => names.delete(OTHER));
}

/** Tells whether a channel was missing on a day whose cap was reached, so that its starts would be in OTHER. */
export async function readCrowdedOut({ db, botId }: BotScope, range: DayRange): Promise<(channel: string) => boolean> {
  const days = namesBesideOther(await readNameDays(db, botId, 'channel', range));
  return (channel) =>
    channel !== OTHER && days.some(([, names]) => names.size >= NAME_CAPS.channel && !names.has(channel));
}

export async function readNameCoverage(
  scope: BotScope,
  range: DayRange,
  facet: StepFacet,
  name: string,
): Promise<NameCoverage> {
  const counts = await readNameDays(scope.db, scope.botId, facet, range);
  const events = sum(counts, (row) => (row.name === name ? row.count : 0));
  const periods = facet === 'kind' ? undefined : await periodsOfName(scope, facet, name, range);

  const mayBeInOther = namesBesideOther(counts).some(([day, names]) => {
    const isOffTheList = facet === 'command' && !isWithin(periods ?? [], formatDay(day));
    return name !== OTHER && !names.has(name) && (names.size >= NAME_CAPS[facet] || isOffTheList);
  });
  // An event can bring its own channel, so the rules only matter where none came.
  const hadNoRule = facet === 'channel' && !events && periods?.length === 0;
  return { events, hasHoles: mayBeInOther || hadNoRule };
}
