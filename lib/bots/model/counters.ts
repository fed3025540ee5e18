/**
 * Everything that a bot's event can be counted in. Both stores go by these declarations, and intake/effects.ts says
 * what each event adds. docs/architecture.md shows how to add one.
 */

/** Where names beyond a cap are counted. */
export const OTHER = 'other';

/** Facets whose names come from outside, and how many distinct ones each may have in a day, besides OTHER. */
export const NAME_CAPS = { channel: 50, kind: 50, command: 100 } as const;
export type NamedFacet = keyof typeof NAME_CAPS;

/** Each is a set of daily counters, one for each name. They are stored, also in Redis keys: use lower-case letters. */
export const BOT_FACETS = ['total', 'hour', ...(Object.keys(NAME_CAPS) as NamedFacet[])] as const;
export type BotFacet = (typeof BOT_FACETS)[number];

/** The names of the `total` facet. */
type TotalName =
  | 'events'
  | 'duplicates'
  | 'eventsWithoutUser'
  | 'eventsMissingUser'
  | 'blocks'
  | 'unblocks'
  | 'unmatchedStarts'
  | 'dropped';

/** One counter of a day, written `facet:name`. */
export type Field = `total:${TotalName}` | `${Exclude<BotFacet, 'total'>}:${string}`;

export function splitField(field: string): { facet: string; name: string } {
  const colon = field.indexOf(':');
  return { facet: field.slice(0, colon), name: field.slice(colon + 1) };
}

export function isBotFacet(facet: string): facet is BotFacet {
  return BOT_FACETS.some((known) => known === facet);
}

export interface Increment {
  field: Field;
  /** A whole number from 1. Counts only rise, which is what lets Redis and the database be merged. */
  amount: number;
  /** Also adds the event's user to a sketch of this counter's own. */
  countsUsers?: boolean;
}

/** What an event adds, besides its user to the day's sketch. Events of one batch that add the same share one. */
export interface Effect {
  day: number;
  increments: Increment[];
  /** Added to `total:duplicates` instead, where the event was counted before. */
  duplicateAmount: number;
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
