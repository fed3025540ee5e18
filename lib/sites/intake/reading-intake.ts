import { localDay } from '@/lib/common/local-time';
import { Refusal } from '@/lib/common/refusal';
import { decodeReading } from '@/lib/protocol/reading';
import { binOfReading } from '@/lib/sites/model/bins';
import { READING_SUMS, type ReadingSums } from '@/lib/sites/model/reading';
import type { SiteRefusal } from '@/lib/sites/model/refusal';
import type { Site } from '@/lib/sites/model/site';
import type { SumsMessage } from './count-writer';
import type { SumsKind } from './intake';

const TURNED_OFF = new Refusal('turned_off', 'Measuring reading is switched off for this site.');

function readReading(site: Site, { body }: { body: Uint8Array }, time: number): SumsMessage | SiteRefusal {
  if (!site.measureReading) return TURNED_OFF;
  const decoded = decodeReading(body);
  if (!decoded.ok) return new Refusal('malformed', decoded.message);
  const { pageHash, isFirst, isNowRead, seconds, depth } = decoded.reading;
  const sums: ReadingSums = { measuredViews: Number(isFirst), readViews: Number(isNowRead), seconds, depth };
  return {
    site,
    day: localDay(site, time),
    hash: pageHash,
    amounts: READING_SUMS.map((name, place) => [binOfReading(place), sums[name]]),
  };
}

export const readingIntake = { read: readReading } satisfies SumsKind;
