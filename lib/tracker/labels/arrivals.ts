/** Counts each arrival, and remembers the last one for the events that follow it. */
import { WITHIN_SITE } from '@/lib/protocol/match';
import { hashPage } from '@/lib/protocol/page';
import type { Tracker } from '@/lib/tracker/part';
import { arrivalLines, createArrivalMemory, type RememberedArrival } from './arrival-memory';
import { campaignName } from './campaign-name';
import { MAX_FIELD_LENGTH } from './label';

export function arrivals(tracker: Tracker, settings: { arrivalDays: number }): void {
  const { arrival, isIgnored, keyPrefix, onPage, onView, pageAt, request, siteDay } = tracker;
  const memory = createArrivalMemory(() => localStorage, `${keyPrefix}arrival`, settings.arrivalDays);
  const { source } = arrival;
  const referrer = arrival.referrerHost.slice(0, MAX_FIELD_LENGTH);
  const campaign = campaignName(arrival.params);
  /** An arrival is noted with the page's first view, so that it has the same landing page as the report. */
  let isArriving = source !== WITHIN_SITE;

  function arrivingAt(landing: number): RememberedArrival | undefined {
    if (isArriving) return { day: siteDay(), source, landing, referrer, campaign };
  }

  onPage(() => {
    if (isIgnored()) memory.forget();
  });

  onView(({ isPageLoad, pageHash, reply }) => {
    const arriving = isPageLoad ? arrivingAt(pageHash) : undefined;
    isArriving = false;
    memory.note(siteDay(), arriving);
    // This script may be from a cache, and older than the setting.
    void reply.then(({ counted, keepArrival }) => {
      if (counted && !keepArrival) memory.forget();
    });
    // The report already tells all that there is to a direct one.
    if (arriving && (referrer || campaign)) void request('label', ['arrival', ...arrivalLines(arriving)].join('\n'));
  });

  tracker.arrivalLines = () => {
    const remembered = memory.recall(siteDay(), arrivingAt(hashPage(pageAt(location))));
    return remembered ? arrivalLines(remembered) : [];
  };
}
