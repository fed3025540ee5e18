/** The figures of channels that come from sketches: who came, who was new, who went on, and who paid. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { BEYOND_START, channelPayersField, PAYERS, type Field } from '@/lib/bots/model/counters';
import type { BotScope } from '@/lib/bots/model/scope';
import type { Estimate, MissingReason } from '@/lib/bots/model/shapes';
import { daySketch } from '@/lib/bots/model/sketch-ref';
import { estimate, mergeRegisters, type Registers } from '@/lib/bots/store/sketch/registers';
import { listUnmeasuredDays, sumByName } from '@/lib/bots/store/sql/counters';
import { listDaysWithUsers } from '@/lib/bots/store/sql/days';
import { readDayUnions } from '@/lib/bots/store/sql/sketch-unions';
import type { DayRange } from '@/lib/common/calendar';
import { sum } from '@/lib/common/lists';
import { readStarters, type Starters } from './channel-starters';
import { countMargin } from './margins';
import { sumNewcomers } from './newcomers';
import { usersInBoth, usersOnlyIn } from './overlap';
import { readCrowdedOut } from './step-coverage';
import { usersOf } from './unions';

export type Figure = Estimate | MissingReason;
type Figures = Record<'users' | 'newUsers' | 'onlyStarted' | 'payers', Figure>;
export type People = Figures & { isPartial: boolean };

export interface ChannelCounts {
  name: string;
  startsByDay: Map<number, number>;
  /** Those that named the channel. */
  payments: number;
}

export const startsOf = ({ startsByDay }: ChannelCounts): number => sum([...startsByDay.values()], (starts) => starts);

function atMost(figure: Estimate | null, most: number): Figure {
  return figure ? { ...figure, value: Math.min(figure.value, most) } : 'too_few';
}

function counted(users: Registers, most: number): Estimate {
  const value = Math.min(most, estimate(users));
  return { value, margin: countMargin(value) };
}

/**
 * A payment that names the channel makes a payer of it whenever that user started, as it is the channel's revenue.
 * Those payers need no overlap, so the estimate never falls below them.
 */
function payersOf(starters: Registers, named: Registers, namedPayments: number, allPayers: Registers): Figure {
  const group = starters.slice();
  mergeRegisters(group, named);
  const overlap = usersInBoth(group, allPayers);
  if (!overlap) return 'too_few';
  return { ...overlap, value: Math.max(overlap.value, counted(named, namedPayments).value) };
}

/** The users of a single day are kept for good, and nothing else is. */
async function afterExpiry(scope: BotScope, range: DayRange, { name, startsByDay }: ChannelCounts): Promise<Figures> {
  const sketches = [...startsByDay.keys()].map((day) => daySketch(day, `channel:${name}`));
  const { users, usersMargin } = await usersOf(scope, range, sketches);
  const starts = startsByDay.get(range.from) ?? 0;
  return {
    users: users === null ? 'expired' : { value: Math.min(users, starts), margin: usersMargin ?? 0 },
    newUsers: 'expired',
    onlyStarted: 'expired',
    payers: 'expired',
  };
}

/** Why it cannot be told who paid, or who went on after /start, over the whole range. */
async function obstacleIn({ db, botId, horizon }: BotScope, range: DayRange): Promise<MissingReason | undefined> {
  const expiredDays = await listDaysWithUsers(db, botId, { ...range, to: Math.min(range.to, horizon.day - 1) });
  if (expiredDays.length) return 'expired';
  return (await listUnmeasuredDays(db, botId, range)).length ? 'not_measured' : undefined;
}

async function readFigures(
  scope: BotScope,
  range: DayRange,
  channels: readonly ChannelCounts[],
): Promise<Map<string, Figures>> {
  const kept = channels.filter(({ startsByDay }) => [...startsByDay.keys()].every((day) => day >= scope.horizon.day));
  const starters = await readStarters(scope, new Map(kept.map(({ name, startsByDay }) => [name, startsByDay])));
  const obstacle = await obstacleIn(scope, range);
  const fields = obstacle ? [] : [PAYERS, BEYOND_START, ...kept.map(({ name }) => channelPayersField(name))];
  const unions = await readDayUnions(
    scope.db,
    scope.botId,
    fields.map((field) => ({ field, ...range })),
  );
  const usersIn = (field: Field): Registers => unions[fields.indexOf(field)] as Registers;

  const people = new Map<string, Figures>();
  for (const channel of kept) {
    const { name, payments } = channel;
    const { users, newcomers } = starters.get(name) as Starters;
    const size = counted(users, startsOf(channel));
    people.set(name, {
      users: size,
      newUsers: newcomers ? (sumNewcomers(newcomers, size.value) ?? 'too_few') : 'expired',
      onlyStarted: obstacle ?? atMost(usersOnlyIn(users, usersIn(BEYOND_START)), size.value),
      payers: obstacle ?? payersOf(users, usersIn(channelPayersField(name)), payments, usersIn(PAYERS)),
    });
    await nextTurn();
  }
  for (const channel of channels) {
    if (!people.has(channel.name)) people.set(channel.name, await afterExpiry(scope, range, channel));
  }
  return people;
}

/** What a day's caps sent to OTHER is in no sketch of the channel's own, and must not pass for nobody. */
export async function readChannelPeople(
  scope: BotScope,
  range: DayRange,
  channels: readonly ChannelCounts[],
): Promise<Map<string, People>> {
  const figures = await readFigures(scope, range, channels);
  const isCrowdedOut = await readCrowdedOut(scope, range);
  const inSketches = await sumByName(scope.db, scope.botId, 'channelPayers', range);
  const paymentsInSketch = new Map(inSketches.map(({ name, count }) => [name, count]));
  return new Map(
    channels.map(({ name, startsByDay, payments }) => {
      const people = { ...(figures.get(name) as Figures), isPartial: isCrowdedOut(name) };
      if (people.isPartial && !startsByDay.size) {
        people.users = people.newUsers = people.onlyStarted = 'not_measured';
        if (!payments) people.payers = 'not_measured';
      }
      if (payments > (paymentsInSketch.get(name) ?? 0)) people.payers = 'not_measured';
      return [name, people];
    }),
  );
}
