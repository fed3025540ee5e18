import { FIRST_EVER, FIRST_TODAY } from '@/lib/protocol/report';
import type { Tracker } from '@/lib/tracker/part';

/** Once a browser and day. The server turns the time zone into a country. */
export function country({ onView, send }: Tracker): void {
  onView(({ status }) => {
    if (status === FIRST_EVER || status === FIRST_TODAY) {
      void send('country', Intl.DateTimeFormat().resolvedOptions().timeZone || '');
    }
  });
}
