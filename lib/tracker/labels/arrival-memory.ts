/** What a browser remembers of how it last came to the site. docs/protocol.md describes the entry. */
import type { VisitStorage } from '@/lib/tracker/stored-state';
import { isReturnHost } from './return-hosts';

export interface RememberedArrival {
  /** The site's day on which it happened. It is never sent. */
  day: number;
  source: number;
  /** The hash of the page that it came to. */
  landing: number;
  /** A host, or empty. */
  referrer: string;
  /** A name on one line, or empty. */
  campaign: string;
}

export interface ArrivalMemory {
  /** The arrival that an event on `today` follows. `arriving` is this page's own, while it has not been noted. */
  recall(today: number, arriving?: RememberedArrival): RememberedArrival | undefined;
  /** For each view. `arriving` is its own arrival, if it is one. */
  note(today: number, arriving?: RememberedArrival): void;
  forget(): void;
}

/** A later version may add lines. */
const ENTRY = /^(\d+)\n(\d+)\n(\d+)\n(.*)\n(.*)/;

function encode({ day, source, landing, referrer, campaign }: RememberedArrival): string {
  return [day, source, landing, referrer, campaign].join('\n');
}

function decode(entry: string | null): RememberedArrival | undefined {
  const [isWhole, day, source, landing, referrer = '', campaign = ''] = entry?.match(ENTRY) ?? [];
  if (isWhole) return { day: Number(day), source: Number(source), landing: Number(landing), referrer, campaign };
}

/** What a message says of an arrival. */
export function arrivalLines({ source, referrer, campaign, landing }: RememberedArrival): string[] {
  return [`source=${source}`, `referrer=${referrer}`, `campaign=${campaign}`, `landing=${landing}`];
}

/** Someone who comes back by a bookmark, or from paying, is still owed to whatever brought them before. */
function prevailing(remembered?: RememberedArrival, arriving?: RememberedArrival): RememberedArrival | undefined {
  const isNews = arriving && (arriving.referrer || arriving.campaign) && !isReturnHost(arriving.referrer);
  return isNews ? arriving : (remembered ?? arriving);
}

/** Storage comes from a function because merely naming `localStorage` can throw. */
export function createArrivalMemory(storage: () => VisitStorage, key: string, arrivalDays: number): ArrivalMemory {
  /** What this page last knew, for where storage is unusable or the site has cleared it. */
  let held: RememberedArrival | undefined;

  /** The entry has no end of its own, so that a shorter `arrivalDays` holds for earlier arrivals too. */
  function unlessRunOut(arrival: RememberedArrival | undefined, today: number): RememberedArrival | undefined {
    // As with visits, a stored day one ahead is today.
    if (arrival && arrival.day <= today + 1 && today - arrival.day < arrivalDays) return arrival;
  }

  function read(today: number): RememberedArrival | undefined {
    try {
      return unlessRunOut(decode(storage().getItem(key)), today);
    } catch {
      // Without storage only this page's own arrival is known.
    }
  }

  function write(arrival?: RememberedArrival): void {
    try {
      // First, so that storage which is full does not go on naming the arrival before.
      storage().removeItem(key);
      if (arrival) storage().setItem(key, encode(arrival));
    } catch {
      // The page still holds it.
    }
  }

  return {
    // Storage comes first, as another tab may have arrived since.
    recall: (today, arriving) => prevailing(read(today) ?? unlessRunOut(held, today), arriving),
    note(today, arriving) {
      const stored = read(today);
      const next = prevailing(stored, arriving);
      if (!next || next !== stored) write(next);
      held = next ?? held;
    },
    forget() {
      held = undefined;
      write();
    },
  };
}
