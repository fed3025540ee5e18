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

export async function readNameCoverage(
  scope: BotScope,
  range: DayRange,
  facet: StepFacet,
  name: string,
): Promise<NameCoverage> {
  const counts = await readNameDays(scope.db, scope.botId, facet, range);
  const namesByDay = new Map<number, Set<string>>();
  for (const row of counts) entryOf(namesByDay, row.day, () => new Set()).add(row.name);
  const events = sum(counts, (row) => (row.name === name ? row.count : 0));
  const periods = facet === 'kind' ? undefined : await periodsOfName(scope, facet, name, range);

  const mayBeInOther = [...namesByDay].some(([day, names]) => {
    const isOffTheList = facet === 'command' && !isWithin(periods ?? [], formatDay(day));
    return names.has(OTHER) && !names.has(name) && (names.size > NAME_CAPS[facet] || isOffTheList);
  });
  // An event can bring its own channel, so the rules only matter where none came.
  const hadNoRule = facet === 'channel' && !events && periods?.length === 0;
  return { events, hasHoles: mayBeInOther || hadNoRule };
}
