/** Simulated people and what they send to a bot, a day at a time, as the middleware would read it. */
import { channelOf } from '@/sdk/src/channel-rules';
import type { UpdateFacts } from '@/sdk/src/read-update';
import { shop, type Action } from './bot-shop';
import { CHANNEL_RULES, type Source } from './bot-sources';
import { around, weighted, type Random, type Weights } from './random';

const ACTIONS: Weights<Action> = [
  [{ kind: 'callback_query' }, 30],
  [{ kind: 'message' }, 26],
  [{ kind: 'message', command: '/today' }, 15],
  [{ kind: 'message', command: '/week' }, 8],
  [{ kind: 'inline_query' }, 7],
  [{ kind: 'message', command: '/remind' }, 5],
  [{ kind: 'message', command: '/settings' }, 2],
  [{ kind: 'message', command: '/help' }, 2],
  [{ kind: 'message_reaction' }, 3],
  [{ kind: 'edited_message' }, 2],
];

const HOURS: Weights<number> = [2, 1, 1, 1, 1, 3, 8, 14, 13, 9, 7, 7, 9, 8, 7, 7, 8, 10, 12, 13, 12, 9, 6, 3].map(
  (weight, hour) => [hour, weight],
);

const LANGUAGES: Weights<string> = [
  ['en', 44],
  ['ru', 20],
  ['es', 13],
  ['de', 9],
  ['pt-br', 8],
  ['zh-hans', 6],
];

const PREMIUM_SHARE = 0.16;
const GROUP_SHARE = 0.12;

interface Person {
  traits: Pick<UpdateFacts, 'user' | 'language' | 'premium'>;
  source: Source;
  channel: string | undefined;
  /** The chance of coming on a given day. It fades. */
  interest: number;
  fading: number;
  hasBlocked: boolean;
}

export interface DayPlan {
  /** In Unix seconds. */
  startsAt: number;
  /** The source of each. */
  newcomers: Source[];
  /** Scales everyone's chance of coming. */
  turnout: number;
  blockChance: number;
}

export type SimulatedUpdate = Omit<UpdateFacts, 'updateId'> & Action & { at: number };

/** An edit and a refund name nobody who acted. */
const hasUser = ({ kind, refund }: Action): boolean => kind !== 'edited_message' && !refund;

function visit(random: Random, { traits, source, channel }: Person, at: number): SimulatedUpdate[] {
  const chat = random() < GROUP_SHARE ? 'group' : 'private';
  const actions = [weighted(random, ACTIONS)];
  while (random() < 0.55) actions.push(weighted(random, ACTIONS));
  if (chat === 'private' && random() < source.quality.shops) actions.push(...shop(random, channel));
  return actions.map((action, index) => ({
    ...action,
    ...(hasUser(action) && { ...traits, chat }),
    at: at + 5 * (index + 1),
  }));
}

export function createAudience(random: Random): (plan: DayPlan) => SimulatedUpdate[] {
  let people: Person[] = [];
  let nextId = 5_000_000_000;

  function arrive(source: Source, at: number): SimulatedUpdate[] {
    const user = nextId++;
    const traits = { user, language: weighted(random, LANGUAGES), premium: random() < PREMIUM_SHARE };
    const startPayload = source.payload?.endsWith('_') ? source.payload + (user - 1) : source.payload;
    const start: SimulatedUpdate = { kind: 'message', command: '/start', ...traits, chat: 'private', at };
    if (startPayload) start.startPayload = startPayload;
    if (random() >= source.quality.tries) return [start];

    const isRegular = random() < source.quality.stays;
    const person = {
      traits,
      source,
      channel: startPayload && channelOf(startPayload, CHANNEL_RULES),
      interest: around(random, isRegular ? 0.6 : 0.14, 1.5),
      fading: isRegular ? 0.992 : 0.88,
      hasBlocked: false,
    };
    people.push(person);
    return [start, ...visit(random, person, at)];
  }

  return ({ startsAt, newcomers, turnout, blockChance }) => {
    const updates: SimulatedUpdate[] = [];
    const someTime = (): number => startsAt + weighted(random, HOURS) * 3_600 + Math.floor(random() * 3_000);

    for (const person of people) {
      if (random() < (person.hasBlocked ? 0.008 : blockChance)) {
        person.hasBlocked = !person.hasBlocked;
        updates.push({
          kind: 'my_chat_member',
          membership: person.hasBlocked ? 'blocked' : 'unblocked',
          at: someTime(),
        });
      }
      if (!person.hasBlocked && random() < person.interest * turnout)
        updates.push(...visit(random, person, someTime()));
      person.interest *= person.fading;
    }
    people = people.filter(({ interest }) => interest > 0.02);

    for (const source of newcomers) updates.push(...arrive(source, someTime()));
    return updates.sort((a, b) => a.at - b.at);
  };
}
