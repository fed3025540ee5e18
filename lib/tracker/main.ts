/** The script that sites embed. scripts/generate-tracker.ts builds it, with a guard against running twice. */
import { arrivalSource, isRepeat, referrerHost } from './arrival';
import { fillCounters } from './counters';
import type { Label } from './labels/label';
import { isIgnored } from './opt-out';
import { api } from './page-api';
import { siteDay, viewListeners } from './reports';
import { request } from './server';
import type { TrackerFeatures } from './settings';
import { watchViews } from './views';

declare const FEATURES: TrackerFeatures;
/** The labels that the site has on. */
declare const LABELS: Label[];

if (FEATURES.labels) {
  const arrival = { isRepeat, source: arrivalSource, referrerHost, params: new URLSearchParams(location.search) };
  for (const label of LABELS) {
    label({
      api,
      arrival,
      siteDay,
      isIgnored,
      onView: (listener) => viewListeners.push(listener),
      send: (...fields) => request('label', fields.map((field) => field.slice(0, 100).replace(/\n/g, ' ')).join('\n')),
    });
  }
}
watchViews();
// Routers and pjax bring new counter elements at any time.
if (FEATURES.counters) new MutationObserver(fillCounters).observe(document, { childList: true, subtree: true });
