/** How what a browser remembers of a site is kept in its storage. docs/protocol.md describes the bytes. */
import { emptyFilter } from './bloom';

const FIRST_FILTER_BYTES = 13;
export const FIRST_FILTER_PAGES = 10;
const SECOND_FILTER_BYTES = 108;
const DAYS_PER_ERA = 256;

/** Layer 1 is written last, so that storage which fills up halfway has recorded nothing. */
const ENTRY_KEYS = ['2', 'era', '1'];

export type VisitStorage = Pick<Storage, 'getItem' | 'setItem' | 'removeItem'>;

/** Layer 2, the era and layer 1, as `ENTRY_KEYS` orders them: base64, or null where absent. */
type Entries = (string | null)[];

export interface VisitState {
  /** The day of the last view. */
  day: number;
  /** How many distinct pages were viewed on that day. */
  pages: number;
  firstFilter: number[];
  /** Takes the pages that come once the first filter is full. Stored only then. */
  secondFilter: number[];
}

export function emptyState(day: number): VisitState {
  return {
    day,
    pages: 0,
    firstFilter: emptyFilter(FIRST_FILTER_BYTES),
    secondFilter: emptyFilter(SECOND_FILTER_BYTES),
  };
}

export function readEntries(storage: VisitStorage, keyPrefix: string): Entries {
  return ENTRY_KEYS.map((key) => storage.getItem(keyPrefix + key));
}

export function writeEntries(storage: VisitStorage, keyPrefix: string, entries: Entries): void {
  ENTRY_KEYS.forEach((key, index) => {
    const entry = entries[index];
    if (entry) storage.setItem(keyPrefix + key, entry);
    else storage.removeItem(keyPrefix + key);
  });
}

/** A browser is known by its layer 1, even a damaged one. */
export function isKnownBrowser([, , layer1]: Entries): boolean {
  return layer1 !== null;
}

/** An entry that is absent or not base64 has no bytes. */
function fromBase64(entry: string | null): number[] {
  try {
    return [...atob(entry ?? '')].map((character) => character.charCodeAt(0));
  } catch {
    return [];
  }
}

function toBase64(bytes: number[]): string {
  return btoa(String.fromCharCode(...bytes));
}

/** Null where an entry is missing or damaged. */
export function decodeState(entries: Entries): VisitState | null {
  const [secondFilter, era, layer1] = entries.map(fromBase64) as [number[], number[], number[]];
  const [dayOfEra, pages, ...firstFilter] = layer1 as [number, number, ...number[]];
  const isIntact =
    firstFilter.length === FIRST_FILTER_BYTES &&
    secondFilter.length === (pages > FIRST_FILTER_PAGES ? SECOND_FILTER_BYTES : 0) &&
    era.length === 1;
  if (!isIntact) return null;
  return {
    day: (era[0] as number) * DAYS_PER_ERA + dayOfEra,
    pages,
    firstFilter,
    secondFilter: pages > FIRST_FILTER_PAGES ? secondFilter : emptyFilter(SECOND_FILTER_BYTES),
  };
}

export function encodeState({ day, pages, firstFilter, secondFilter }: VisitState): Entries {
  const layer1 = toBase64([day % DAYS_PER_ERA, pages, ...firstFilter]);
  const layer2 = pages > FIRST_FILTER_PAGES ? toBase64(secondFilter) : null;
  const era = toBase64([Math.floor(day / DAYS_PER_ERA)]);
  return [layer2, era, layer1];
}
