import type { Bot } from '@/lib/bots/model/bot';
import type { StoredBot } from './sql/records';
import type { BotHealth, StoreHealth } from '@/lib/bots/model/shapes';

/** One sketch of a bot. `channel` is empty for the sketch of all users. */
export interface SketchRef {
  span: 'day' | 'month';
  period: number;
  channel: string;
}

export const daySketch = (day: number, channel = ''): SketchRef => ({ span: 'day', period: day, channel });
export const monthSketch = (month: number): SketchRef => ({ span: 'month', period: month, channel: '' });

/** The exact counts of the `total` facet. */
export type TotalName =
  'events' | 'duplicates' | 'eventsWithoutUser' | 'blocks' | 'unblocks' | 'unmatchedStarts' | 'dropped';

/** A counter of one day, written `facet:name`. */
export type Field = `total:${TotalName}` | `${'hour' | 'kind' | 'command' | 'channel'}:${string}`;

export function splitField(field: string): [facet: string, name: string] {
  const colon = field.indexOf(':');
  return [field.slice(0, colon), field.slice(colon + 1)];
}

/** What an event adds, apart from its user. Events of one batch that add the same share one of these. */
export interface Effect {
  day: number;
  fields: Field[];
  /** Added to each field. */
  amount: number;
  /** Added to `total:duplicates` instead, where the event was counted before. */
  duplicateAmount: number;
  /** Also among the fields. */
  channel?: string;
}

/** An item that has been read, and in which nothing identifies a person any more. */
export interface Entry {
  /** The bitmap, and the bit in it, that says this item was counted. */
  markName: string;
  markBit: number;
  effect: Effect;
  pseudonym: string | undefined;
  isAudited: boolean;
}

/** Users in an audit's sample, beyond which it takes no more. */
export const MAX_AUDIT_SAMPLE = 100_000;

/** Where events are counted: Redis, or the database itself. Failures are `StoreError`s. */
export interface SketchStore {
  /** Counts each entry that was not counted before, atomically and durably. Resolves to the number of duplicates. */
  record(bot: StoredBot, entries: readonly Entry[], now: number): Promise<number>;
  /** Brings the database up to date with the store, and the store back from the database where it lost something. */
  save(bot: StoredBot): Promise<void>;
  /** The users of a union. Call `save` first: a sketch that is missing counts as empty. */
  countUnion(bot: Bot, sketches: readonly SketchRef[]): Promise<number>;
  /** Removes whatever the store holds outside the database: some sketches, an audit's sample, or everything. */
  dropSketches(bot: Bot, sketches: readonly SketchRef[]): Promise<void>;
  dropAudit(bot: Bot): Promise<void>;
  dropBot(bot: Bot): Promise<void>;
  /** Gives an expiry to keys that lack one, or to all after a change of retention. Resolves to how many lacked one. */
  setExpiries(bot: StoredBot, which: 'missing' | 'all'): Promise<number>;
  usage(bot: Bot): Promise<NonNullable<BotHealth['usage']>>;
  /** Never rejects: a store that is down is a warning. */
  health(): Promise<StoreHealth>;
  ping(): Promise<void>;
  close(): Promise<void>;
}
