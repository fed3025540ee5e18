import { localDay } from '@/lib/common/local-time';
import { Refusal } from '@/lib/common/refusal';
import { decodeVitals, VITAL_NOT_MEASURED, VITALS, VITALS_BYTES, VITALS_FORMAT } from '@/lib/protocol/vitals';
import { binOf } from '@/lib/sites/model/bins';
import type { SiteRefusal } from '@/lib/sites/model/refusal';
import type { Site } from '@/lib/sites/model/site';
import { VITAL_FACET_IDS } from '@/lib/sites/model/vitals';
import type { SumsMessage } from './count-writer';
import type { SumsKind } from './intake';

/** Bytes after the known ones are passed over, which leaves room for more measures. */
export const MAX_VITALS_BYTES = 32;

function readVitals(site: Site, { body }: { body: Uint8Array }, time: number): SumsMessage | SiteRefusal {
  if (!site.measureVitals) return new Refusal('turned_off', 'Core Web Vitals are switched off for this site.');
  if (body.length < VITALS_BYTES || body[0] !== VITALS_FORMAT) {
    return new Refusal(
      'malformed',
      `Vitals are at least ${VITALS_BYTES} bytes, of which the first is ${VITALS_FORMAT}.`,
    );
  }
  const { pageHash, codes } = decodeVitals(body);
  const measured = VITALS.filter((vital) => codes[vital] !== VITAL_NOT_MEASURED);
  // Each measure goes to a histogram of its own, so no table says which of them came together.
  return {
    site,
    day: localDay(site, time),
    hash: pageHash,
    amounts: measured.map((vital) => [binOf(VITAL_FACET_IDS[vital], codes[vital]), 1]),
  };
}

export const vitalsIntake = { read: readVitals, countsNothing: true } satisfies SumsKind;
