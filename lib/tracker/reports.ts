/** Turns views into reports and sends them. */
import type { Counts } from '@/lib/protocol/counts';
import { MS_PER_DAY } from '@/lib/protocol/day';
import { matchSoftware, WITHIN_SITE } from '@/lib/protocol/match';
import { hashPage } from '@/lib/protocol/page';
import { NOT_MEASURED, STILL_LOADING } from '@/lib/protocol/timing';
import { arrivalSource, navigation, timingOf } from './arrival';
import { fillCounters, knownCounts, lookUp } from './counters';
import type { ViewListener } from './labels/label';
import { isIgnored } from './opt-out';
import { request } from './server';
import type { TrackerFeatures, TrackerSite } from './settings';
import { recordVisit } from './visit-state';

declare const FEATURES: TrackerFeatures;
declare const SITE: TrackerSite;
declare const BROWSER_PATTERNS: string;
declare const SYSTEM_PATTERNS: string;

const MAX_TURN_MS = 100;

type View = [page: string, isPageLoad: boolean];

export const viewListeners: ViewListener[] = [];

/** Views that wait for the lock. */
const waiting: View[] = [];

/** As `dayNumber`, without its cache. */
export const siteDay = (): number =>
  +new Date(new Date().toLocaleDateString('en', { timeZone: SITE.timeZone }) + ' UTC') / MS_PER_DAY;

const send = async ([page, isPageLoad]: View): Promise<void> => {
  try {
    // Those who are not counted still see the counters.
    if (isIgnored()) return FEATURES.counters ? lookUp([page]) : undefined;
    const pageHash = hashPage(page);
    const [status, detail, undo] = recordVisit(() => localStorage, SITE.keyPrefix, siteDay(), pageHash);
    if (FEATURES.labels) viewListeners.map((listener) => listener(status, isPageLoad));
    const reply = await request(
      'hit',
      // The bytes of `encodeReport`, without its field names.
      Uint8Array.of(
        status,
        isPageLoad ? arrivalSource : WITHIN_SITE,
        pageHash,
        pageHash >> 8,
        pageHash >> 16,
        pageHash >> 24,
        matchSoftware(navigator, BROWSER_PATTERNS) * 16 + matchSoftware(navigator, SYSTEM_PATTERNS),
        detail & SITE.detailMask,
        isPageLoad ? timingOf(navigation.responseStart) : NOT_MEASURED,
        isPageLoad ? timingOf(navigation.loadEventStart) || STILL_LOADING : NOT_MEASURED,
      ),
    );
    if (reply.counted === false) undo?.();
    if (FEATURES.pageNames && reply.wantName) void request('name', page);
    if (FEATURES.counters) {
      if (reply.sitePv) knownCounts[page] = reply as Counts;
      fillCounters();
    }
  } catch {
    // Such as a time zone that an old browser does not know. The page must never see an error.
  }
};

/** Sends what is waiting. A page that is being left calls this itself, as it cannot wait for the lock. */
export const sendWaiting = (): Promise<void>[] => waiting.splice(0).map(send);

/**
 * Tabs take turns, or several that open together would each find storage empty and each count a visitor. A turn lasts
 * until the reply, within a limit, because other tabs see a write to storage only a moment later.
 */
export function reportView(page: string, isPageLoad: boolean): void {
  waiting.push([page, isPageLoad]);
  const takeTurn = (): Promise<void> =>
    new Promise((release) => {
      setTimeout(release, MAX_TURN_MS);
      void sendWaiting().map((sent) => sent.then(release));
    });
  if (!navigator.locks?.request(SITE.keyPrefix, takeTurn).catch(sendWaiting)) void sendWaiting();
}
