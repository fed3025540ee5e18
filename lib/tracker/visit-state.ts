/** What a browser remembers of a site, and the status that follows from it. docs/protocol.md describes the bytes. */
import { FIRST_EVER, FIRST_TODAY, LONG_ABSENCE, MANY_PAGES, NEW_PAGE, NO_STORAGE } from '@/lib/protocol/report';
import { SEEN_PAGE, type Status } from '@/lib/protocol/report';
import { addPage } from './bloom';

const FIRST_FILTER_BYTES = 13;
const FIRST_FILTER_PAGES = 10;
const SECOND_FILTER_BYTES = 108;

export type VisitStorage = Pick<Storage, 'getItem' | 'setItem' | 'removeItem'>;

export interface Visit {
  status: Status;
  detail: number;
  /** Puts storage back, unless another view has changed it since. For a report that surely was not counted. */
  undo?: () => void;
}

/** Layer 1, layer 2 and the era as stored: base64, or null where absent. */
type Entries = (string | null)[];

/** An entry that is absent or not base64 has no bytes, which no sound entry does. */
function decode(entry: string | null): number[] {
  try {
    return [...atob(entry || '')].map((character) => character.charCodeAt(0));
  } catch {
    return [];
  }
}

function encode(bytes: number[]): string {
  return btoa(String.fromCharCode(...bytes));
}

function advance(stored: Entries, today: number, pageHash: number): [Status, number, Entries] {
  const [firstLayer, secondLayer, era] = stored.map(decode) as [number[], number[], [number]];
  let firstFilter = firstLayer.slice(2);
  let secondFilter = secondLayer;
  let pages = firstLayer[1] as number;
  let day = era[0] * 256 + (firstLayer[0] as number);

  const daysAway = today - day;
  // A stored day one ahead is a clock that was set back a little, and still today.
  const isSound =
    firstFilter.length === FIRST_FILTER_BYTES &&
    secondFilter.length === (pages > FIRST_FILTER_PAGES ? SECOND_FILTER_BYTES : 0) &&
    era.length === 1 &&
    pages > 0 &&
    daysAway > -2;
  const isToday = isSound && daysAway < 1;
  if (!isToday) {
    day = today;
    pages = 0;
    firstFilter = Array(FIRST_FILTER_BYTES).fill(0);
  }
  if (pages <= FIRST_FILTER_PAGES) secondFilter = Array(SECOND_FILTER_BYTES).fill(0);

  // A full first filter is only asked, through a copy. A page is seen if either filter has it.
  const isNew =
    pages < FIRST_FILTER_PAGES
      ? addPage(firstFilter, pageHash, day)
      : addPage([...firstFilter], pageHash, day) && addPage(secondFilter, pageHash, day);
  if (isNew && pages < 255) pages++;

  const entries = [
    encode([day & 255, pages, ...firstFilter]),
    pages > FIRST_FILTER_PAGES ? encode(secondFilter) : null,
    encode([day >> 8]),
  ];
  if (isToday) return isNew ? [NEW_PAGE, Math.min(pages, MANY_PAGES), entries] : [SEEN_PAGE, 0, entries];
  return [stored.join('') ? FIRST_TODAY : FIRST_EVER, isSound ? Math.min(daysAway, LONG_ABSENCE) : 0, entries];
}

/**
 * Notes a view of a page on the site's day `today`, and says what to report. The entries are `keyPrefix` followed by
 * `1`, `2` and `era`. Storage comes from a function because merely naming `localStorage` can throw.
 */
export function recordVisit(storage: () => VisitStorage, keyPrefix: string, today: number, pageHash: number): Visit {
  const keys = [1, 2, 'era'].map((name) => keyPrefix + name);
  const read = (): Entries => keys.map((key) => storage().getItem(key));
  const write = (entries: Entries): void =>
    keys.forEach((key, index) => (entries[index] ? storage().setItem(key, entries[index]) : storage().removeItem(key)));

  try {
    const before = read();
    const [status, detail, after] = advance(before, today, pageHash);
    try {
      write(after);
    } catch (error) {
      // Half a state would later read as damaged, and so as a known browser that was never counted.
      write(before);
      throw error;
    }
    return { status, detail, undo: () => void (read().join() === after.join() && write(before)) };
  } catch {
    return { status: SEEN_PAGE, detail: NO_STORAGE };
  }
}
