/** Simulated people and what they send to a bot, a day at a time, as the middleware would pass it on. */
import type { ChannelRule } from '@/lib/bots/model/bot';
import type { UpdateFacts } from '@/sdk/src/read-update';
import { around, weighted, type Random, type Weights } from './random';

export const CHANNEL_RULES: ChannelRule[] = [
  { match: 'prefix', payload: 'src_' },
  { match: 'prefix', payload: 'ref_', channel: 'invitations' },
];

const PAYLOADS: Weights<string | undefined> = [
  [undefined, 30],
  ['src_blog', 22],
  ['ref_', 18],
  ['src_bot_catalog', 12],
  ['src_youtube', 7],
  ['src_newsletter', 5],
  ['src_github', 3],
  ['login_', 3],
];

const ACTIONS: Weights<Pick<UpdateFacts, 'kind' | 'command'>> = [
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

interface Person {
  id: number;
  /** The chance of coming on a given day. It fades. */
  interest: number;
  fading: number;
  hasBlocked: boolean;
}

export interface DayPlan {
  /** In Unix seconds. */
  startsAt: number;
  newcomers: number;
  /** Scales everyone's chance of coming. */
  turnout: number;
  blockChance: number;
  /** Accounts that send this payload and are never seen again. */
  passersBy?: { count: number; payload: string };
}

export type TimedFacts = Omit<UpdateFacts, 'updateId'> & { at: number };

export function createAudience(random: Random): (plan: DayPlan) => TimedFacts[] {
  let people: Person[] = [];
  let nextId = 5_000_000_000;

  return ({ startsAt, newcomers, turnout, blockChance, passersBy }) => {
    const events: TimedFacts[] = [];
    const someTime = (): number => startsAt + weighted(random, HOURS) * 3_600 + Math.floor(random() * 3_000);
    const start = (user: number, at: number, startPayload?: string): number =>
      events.push({ kind: 'message', command: '/start', user, at, ...(startPayload && { startPayload }) });
    function converse(user: number, at: number): void {
      do {
        const action = weighted(random, ACTIONS);
        events.push({ ...action, ...(action.kind !== 'edited_message' && { user }), at: (at += 5) });
      } while (random() < 0.55);
    }

    for (const person of people) {
      if (random() < (person.hasBlocked ? 0.008 : blockChance)) {
        person.hasBlocked = !person.hasBlocked;
        events.push({
          kind: 'my_chat_member',
          membership: person.hasBlocked ? 'blocked' : 'unblocked',
          at: someTime(),
        });
      }
      if (!person.hasBlocked && random() < person.interest * turnout) converse(person.id, someTime());
      person.interest *= person.fading;
    }
    people = people.filter(({ interest }) => interest > 0.02);

    for (let count = 0; count < newcomers; count++) {
      const [id, at, payload] = [nextId++, someTime(), weighted(random, PAYLOADS)];
      start(id, at, payload?.endsWith('_') ? payload + (id - 1) : payload);
      converse(id, at);
      const isRegular = random() < 0.12;
      people.push({
        id,
        interest: around(random, isRegular ? 0.6 : 0.25, 1.5),
        fading: isRegular ? 0.992 : 0.88,
        hasBlocked: false,
      });
    }
    for (let count = 0; passersBy && count < passersBy.count; count++) start(nextId++, someTime(), passersBy.payload);
    return events.sort((a, b) => a.at - b.at);
  };
}
