import { hashPage } from '@/lib/protocol/page';
import type { Tracker } from '@/lib/tracker/part';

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

/** `moreLines` are of the form `name=value`. Never rejects. */
export async function sendEvent(tracker: Tracker, name: string, moreLines: string[] = []): Promise<void> {
  try {
    const key = `${tracker.keyPrefix}events`;
    const hash = hashPage(name).toString(HASH_RADIX);
    const isFirstToday = noteHash(key, hash, tracker.siteDay());
    const lines = ['event', name.replace(/\n/g, ' '), isFirstToday ? '1' : '0', ...moreLines];
    const reply = await tracker.request('label', lines.concat(tracker.arrivalLines?.() ?? []).join('\n'));
    if (isFirstToday && reply.counted === false) forgetHash(key, hash);
  } catch {
    // The page must never see an error.
  }
}
