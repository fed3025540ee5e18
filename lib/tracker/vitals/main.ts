/** The second script, `vitals.js`. Copies of the tracker go on calling its export, so that cannot change. */
// eslint-disable-next-line no-restricted-imports -- Only the sites that ask for these measures load the library.
import { onCLS, onINP, onLCP } from 'web-vitals';
import { encodeVital, encodeVitals, VITAL_NOT_MEASURED, VITALS, type VitalCodes } from '@/lib/protocol/vitals';

const WATCHERS = { lcp: onLCP, inp: onINP, cls: onCLS };

/** Calls `send` at most once, when the page is first hidden. Of what the library tells, only the values are read. */
export function watchVitals(pageHash: number, send: (message: Uint8Array<ArrayBuffer>) => void): void {
  const codes: VitalCodes = { lcp: VITAL_NOT_MEASURED, inp: VITAL_NOT_MEASURED, cls: VITAL_NOT_MEASURED };
  for (const vital of VITALS) {
    WATCHERS[vital](({ value }) => (codes[vital] = encodeVital(vital, value)), { reportAllChanges: true });
  }

  function sendIfHidden(): void {
    if (document.visibilityState !== 'hidden') return;
    document.removeEventListener('visibilitychange', sendIfHidden);
    if (VITALS.some((vital) => codes[vital] !== VITAL_NOT_MEASURED)) send(encodeVitals(pageHash, codes));
  }

  // The library captures this event on `window`, so it has told its last values by the time it gets here.
  document.addEventListener('visibilitychange', sendIfHidden);
}
