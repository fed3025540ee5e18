import type { BotScope } from '@/lib/bots/model/scope';
import type { BotStats } from '@/lib/bots/model/shapes';
import { datedSketches, readUserHistory, type UserHistory } from '@/lib/bots/store/known-users';
import { emptyRegisters, estimate, mergeRegisters } from '@/lib/bots/store/sketch/registers';
import { listDaysWithUsers } from '@/lib/bots/store/sql/days';
import { listBotImports } from '@/lib/bots/store/sql/imports';
import { formatDay, monthRange } from '@/lib/common/calendar';
import { estimateOf } from './figures';

export type LifetimeUsers = Pick<BotStats, 'lifetimeUsers' | 'lifetimeSince'>;

export const NO_LIFETIME: LifetimeUsers = { lifetimeUsers: null, lifetimeSince: null };

/** The first day whose users are still in a sketch, or on which an imported user first came. */
async function firstDate({ db, botId, today }: BotScope, history: UserHistory): Promise<string | null> {
  const { days, months, lifetime } = history;
  const starts = [...days.keys(), ...Array.from(months.keys(), (month) => monthRange(month).from)];
  const counted = await listDaysWithUsers(db, botId, {
    from: lifetime?.sinceDay ?? Math.min(today, ...starts),
    to: today + 1,
  });
  const imported = (await listBotImports(db, botId)).flatMap(({ state, summary }) =>
    state === 'applied' && summary.firstSeen ? [summary.firstSeen.from] : [],
  );
  return [...counted.map(formatDay), ...imported].sort()[0] ?? null;
}

/** Everyone in any sketch, whatever the range. */
export async function lifetimeUsers(scope: BotScope): Promise<LifetimeUsers> {
  const history = await readUserHistory(scope, { from: scope.today, to: scope.today });
  const everyone = emptyRegisters();
  for (const { registers } of datedSketches(history)) mergeRegisters(everyone, registers);
  return { lifetimeUsers: estimateOf(estimate(everyone)), lifetimeSince: await firstDate(scope, history) };
}

export async function hasImportInForce({ db, botId }: BotScope): Promise<boolean> {
  return (await listBotImports(db, botId)).some(({ state }) => state === 'applied');
}
