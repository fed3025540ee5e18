/** The script that Mini Apps embed. It is the same for every bot, and leaves `window.footfall` to the websites' tracker. */
import { scriptUrl } from '@/lib/tracker/script-address';
import { warn } from '@/lib/tracker/warn';
import { event } from './events';
import { followLaunch } from './launch';
import { isOpenedByTelegram } from './launch-data';

const page = window as { footfallApp?: { event?: typeof event } };

function start(): void {
  page.footfallApp = { event };
  // Telegram may open the app again in the same page, with only another fragment.
  addEventListener('hashchange', followLaunch);
  if (!followLaunch() && isOpenedByTelegram()) {
    warn('Telegram gave no launch data, as from a keyboard button or inline mode, so nothing is counted.');
  }
}

if (!scriptUrl) warn('load the Mini App script by its address. Pasted or bundled, it cannot find Footfall.');
else if (!page.footfallApp?.event) start();
