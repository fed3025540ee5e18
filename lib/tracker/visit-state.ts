/** What a browser remembers of a site, and the status that follows from it. docs/protocol.md describes the bytes. */
import { FIRST_EVER, FIRST_TODAY, LONG_ABSENCE, MANY_PAGES, NEW_PAGE, NO_STORAGE } from '@/lib/protocol/report';
import { SEEN_PAGE, type Status } from '@/lib/protocol/report';
import { addPage } from './bloom';

const FIRST_FILTER_BYTES = 13;
const FIRST_FILTER_PAGES = 10;
const SECOND_FILTER_BYTES = 108;

export type VisitStorage = Pick<Storage, 'getItem' | 'setItem' | 'removeItem'>;

/** `undo` is for a report that surely was not counted: it puts storage back, unless another view has changed it. */
export type Visit = [status: Status, detail: number, undo?: () => void];

/** Layer 2, the era and layer 1 as stored: base64, or null or empty where absent. */
type Entries = (string | null)[];
type Decoded = [number[], [number], [number, number, ...number[]]];

/** An entry that is absent or not base64 has no bytes. */
const decode = (entry: string | null): number[] => {
  try {
    return [...atob(entry || '')].map((character) => character.charCodeAt(0));
  } catch {
    return [];
  }
};

/** The holes of a new array become zeros. */
const encode = (bytes: number[]): string => btoa(String.fromCharCode(...bytes));

/**
 * Notes a view of a page on the site's day `today`, and says what to report. The entries are `keyPrefix` followed by
 * `1`, `2` and `era`. Storage comes from a function because merely naming `localStorage` can throw.
 */
export function recordVisit(storage: () => VisitStorage, keyPrefix: string, today: number, pageHash: number): Visit {
  try {
    // Layer 1 is written last, so that storage which fills up halfway has recorded nothing. The keys are
    // listed twice because that compresses to fewer bytes than a name for them.
    const read = (): Entries => [2, 'era', 1].map((key) => storage().getItem(keyPrefix + key));
    const write = (entries: Entries): unknown =>
      [2, 'era', 1].map((key, index) =>
        entries[index] ? storage().setItem(keyPrefix + key, entries[index]) : storage().removeItem(keyPrefix + key),
      );

    const before = read();
    // eslint-disable-next-line prefer-const -- one statement takes all three entries apart
    let [secondFilter, era, [day, pages, ...firstFilter]] = before.map(decode) as Decoded;
    day += era[0] << 8;

    // A stored day one ahead is a clock that was set back a little, and still today.
    const isSound =
      firstFilter.length === FIRST_FILTER_BYTES &&
      secondFilter.length === (pages > FIRST_FILTER_PAGES ? SECOND_FILTER_BYTES : 0) &&
      era.length === 1 &&
      today + 2 > day;
    let status: Status = SEEN_PAGE;
    let detail = 0;
    if (!isSound || today > day) {
      status = before[2] == null ? FIRST_EVER : FIRST_TODAY;
      if (isSound) detail = Math.min(today - day, LONG_ABSENCE);
      day = today;
      pages = 0;
      firstFilter = Array(FIRST_FILTER_BYTES);
    }
    if (pages < MANY_PAGES) secondFilter = Array(SECOND_FILTER_BYTES);

    // A full first filter is only asked, through a copy. A page is seen if either filter has it.
    const isNew =
      pages < FIRST_FILTER_PAGES
        ? addPage(firstFilter, pageHash, day)
        : addPage([...firstFilter], pageHash, day) && addPage(secondFilter, pageHash, day);
    if (isNew) {
      if (pages < 255) pages++;
      if (status === SEEN_PAGE) {
        status = NEW_PAGE;
        detail = Math.min(pages, MANY_PAGES);
      }
    }

    const after = [
      pages > FIRST_FILTER_PAGES ? encode(secondFilter) : '',
      encode([day >> 8]),
      encode([day & 255, pages, ...firstFilter]),
    ];
    write(after);
    return [status, detail, () => '' + read() === '' + after && write(before)];
  } catch {
    return [SEEN_PAGE, NO_STORAGE];
  }
}
