import { hashPage } from '@/lib/protocol/page';
import type { TrackerSite } from '@/lib/tracker/settings';
import { onClick } from './clicks';
import type { Tracker } from './label';

declare const SITE: TrackerSite;

const MAX_NAMES_A_DAY = 50;

/**
 * The entry is the day number, then a hash of each name sent that day. Where this name is new today, returns a function
 * that forgets it again.
 */
function noteName(name: string, today: number): (() => void) | undefined {
  const key = SITE.keyPrefix + 'events';
  const hash = hashPage(name).toString(36);
  const read = (): string[] => (localStorage.getItem(key) || '').split(' ');
  try {
    // As with visits, a stored day one ahead is today.
    const stored = read();
    const entry = [today, today + 1].includes(Number(stored[0])) ? stored : [String(today)];
    if (entry.length > MAX_NAMES_A_DAY || entry.includes(hash)) return;
    localStorage.setItem(key, [...entry, hash].join(' '));
    return () =>
      localStorage.setItem(
        key,
        read()
          .filter((other) => other !== hash)
          .join(' '),
      );
  } catch {
    // Without storage no event is a first.
  }
}

export function event({ api, isIgnored, send, siteDay }: Tracker): void {
  api.event = (given: unknown) => {
    // As the server will store it, so that one name is not a first twice.
    const name = typeof given === 'string' && given.trim().normalize().slice(0, 100);
    if (!name || isIgnored()) return;
    const fire = async (): Promise<void> => {
      try {
        const forget = noteName(name, siteDay());
        if ((await send('event', name, forget ? '1' : '0')).counted === false) forget?.();
      } catch {
        // The page must never see an error.
      }
    };
    if ((document as { prerendering?: boolean }).prerendering) document.addEventListener('prerenderingchange', fire);
    else void fire();
  };
  onClick('[data-footfall]', (element) => api.event(element.getAttribute('data-footfall') as string));
}
