/** The status and detail of a view, which follow from what the browser remembers of the site. */
import {
  FIRST_EVER,
  FIRST_TODAY,
  LONG_ABSENCE,
  MANY_PAGES,
  NEW_PAGE,
  NO_DETAIL,
  NO_STORAGE,
  SEEN_PAGE,
  type Status,
} from '@/lib/protocol/report';
import { addPage } from './bloom';
import {
  decodeState,
  emptyState,
  encodeState,
  FIRST_FILTER_PAGES,
  isKnownBrowser,
  readEntries,
  writeEntries,
  type VisitState,
  type VisitStorage,
} from './stored-state';

/** The count of pages is stored in one byte. */
const MAX_PAGES = 255;

interface Visit {
  status: Status;
  detail: number;
  /** For a report that surely was not counted: puts storage back, unless another view has changed it. */
  undo?: () => void;
}

/** Adds a page to the filter that is in use, and says whether it was new. A page is seen if either filter has it. */
function addToFilters({ day, pages, firstFilter, secondFilter }: VisitState, pageHash: number): boolean {
  if (pages < FIRST_FILTER_PAGES) return addPage(firstFilter, pageHash, day);
  // A full first filter takes no more pages, so it is asked through a copy.
  const isNewToFirst = addPage([...firstFilter], pageHash, day);
  return isNewToFirst && addPage(secondFilter, pageHash, day);
}

/**
 * Notes a view of a page on the site's day `today`, and says what to report. Storage comes from a function because
 * merely naming `localStorage` can throw.
 */
export function recordVisit(storage: () => VisitStorage, keyPrefix: string, today: number, pageHash: number): Visit {
  try {
    const before = readEntries(storage(), keyPrefix);
    const stored = decodeState(before);
    // A stored day one ahead is a clock that was set back a little, and still today.
    const isSameDay = stored && (stored.day === today || stored.day === today + 1);
    const state = isSameDay ? stored : emptyState(today);
    const isNewPage = addToFilters(state, pageHash);
    if (isNewPage && state.pages < MAX_PAGES) state.pages++;
    const after = encodeState(state);
    writeEntries(storage(), keyPrefix, after);

    const undo = (): void => {
      const isUnchanged = readEntries(storage(), keyPrefix).every((entry, index) => entry === after[index]);
      if (isUnchanged) writeEntries(storage(), keyPrefix, before);
    };

    if (!isKnownBrowser(before)) return { status: FIRST_EVER, detail: NO_DETAIL, undo };
    if (!isSameDay) {
      const daysAway = stored && stored.day < today ? Math.min(today - stored.day, LONG_ABSENCE) : NO_DETAIL;
      return { status: FIRST_TODAY, detail: daysAway, undo };
    }
    if (isNewPage) return { status: NEW_PAGE, detail: Math.min(state.pages, MANY_PAGES), undo };
    return { status: SEEN_PAGE, detail: NO_DETAIL, undo };
  } catch {
    return { status: SEEN_PAGE, detail: NO_STORAGE };
  }
}
