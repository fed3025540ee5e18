import { hashPage } from '@/lib/protocol/page';
import { isPrerendering } from '@/lib/tracker/prerendering';
import { onClick } from './clicks';
import { MAX_FIELD_LENGTH, type Tracker } from './label';

const MAX_NAMES_A_DAY = 50;
const HASH_RADIX = 36;

/** The events that this browser sent on one day. Stored as words: the day number, then a hash of each name. */
interface SentEvents {
  day: string;
  hashes: string[];
}

function readSent(key: string): SentEvents {
  const [day = '', ...hashes] = (localStorage.getItem(key) ?? '').split(' ');
  return { day, hashes };
}

function writeSent(key: string, { day, hashes }: SentEvents): void {
  localStorage.setItem(key, [day, ...hashes].join(' '));
}

/** Remembers a name's hash, and says whether it is new today. */
function noteHash(key: string, hash: string, today: number): boolean {
  try {
    const stored = readSent(key);
    // As with visits, a stored day one ahead is today.
    const isSameDay = [today, today + 1].includes(Number(stored.day));
    const { day, hashes } = isSameDay ? stored : { day: String(today), hashes: [] as string[] };
    if (hashes.length >= MAX_NAMES_A_DAY || hashes.includes(hash)) return false;
    writeSent(key, { day, hashes: [...hashes, hash] });
    return true;
  } catch {
    // Without storage no event is a first.
    return false;
  }
}

function forgetHash(key: string, hash: string): void {
  const { day, hashes } = readSent(key);
  writeSent(key, { day, hashes: hashes.filter((other) => other !== hash) });
}

export function event({ api, keyPrefix, isIgnored, send, siteDay }: Tracker): void {
  const key = `${keyPrefix}events`;

  async function sendEvent(name: string): Promise<void> {
    try {
      const hash = hashPage(name).toString(HASH_RADIX);
      const isFirstToday = noteHash(key, hash, siteDay());
      const reply = await send('event', name, isFirstToday ? '1' : '0');
      if (isFirstToday && reply.counted === false) forgetHash(key, hash);
    } catch {
      // The page must never see an error.
    }
  }

  api.event = (given: unknown) => {
    if (typeof given !== 'string') return;
    // As the server will store it, so that one name is not a first twice.
    const name = given.trim().normalize().slice(0, MAX_FIELD_LENGTH);
    if (!name || isIgnored()) return;
    if (isPrerendering()) document.addEventListener('prerenderingchange', () => sendEvent(name));
    else void sendEvent(name);
  };
  onClick('[data-footfall]', (element) => api.event(element.getAttribute('data-footfall') as string));
}
