import { OTHER } from '@/lib/bots/model/counters';
import type { StepFacet } from '@/lib/bots/model/funnel-steps';
import type { BotScope } from '@/lib/bots/model/scope';
import { sumByName } from '@/lib/bots/store/sql/counters';
import type { DayRange } from '@/lib/common/calendar';

export interface StepNames {
  /** The most used first. */
  names: Record<StepFacet, string[]>;
  hasPayments: boolean;
}

/** What a funnel's steps can be chosen from. */
export async function readStepNames({ db, botId }: BotScope, range: DayRange): Promise<StepNames> {
  const namesOf = async (facet: StepFacet | 'payments'): Promise<string[]> =>
    (await sumByName(db, botId, facet, range))
      .filter(({ name }) => name !== OTHER)
      .sort((a, b) => b.count - a.count || (a.name < b.name ? -1 : 1))
      .map(({ name }) => name);
  const [channel, command, kind, currencies] = await Promise.all([
    namesOf('channel'),
    namesOf('command'),
    namesOf('kind'),
    namesOf('payments'),
  ]);
  return { names: { channel, command, kind }, hasPayments: currencies.length > 0 };
}
