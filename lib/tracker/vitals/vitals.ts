/** The tracker's part in Core Web Vitals: it loads the script that measures them, and sends what that gives. */
import type { Tracker, View } from '@/lib/tracker/part';
import { warn } from '@/lib/tracker/warn';
import type * as measuring from './main';

async function startMeasuring(tracker: Tracker, { pageHash, reply }: View): Promise<void> {
  // By then it is known where the routes are, and the page no longer has to share the line with this script.
  if (!(await reply).counted) return;
  // Unlike a script element, an import is allowed by the nonce of the script that makes it.
  const { watchVitals }: typeof measuring = await import(tracker.routeUrl('vitals.js'));
  watchVitals(pageHash, (message) => {
    if (!tracker.isIgnored()) void tracker.request('vitals', message);
  });
}

export function vitals(tracker: Tracker): void {
  tracker.onView((view) => {
    if (view.isPageLoad) startMeasuring(tracker, view).catch(warn);
  });
}
