/** Simulated Core Web Vitals, for a share of the views that a site already has. */
import { entryOf } from '@/lib/common/lists';
import { dayStart } from '@/lib/common/calendar';
import { isRefusal } from '@/lib/common/refusal';
import type { Database } from '@/lib/db/database';
import { encodeVital, encodeVitals, VITAL_NOT_MEASURED, type VitalCodes } from '@/lib/protocol/vitals';
import { countSumsInBulk } from '@/lib/sites/intake/bulk';
import { vitalsIntake } from '@/lib/sites/intake/vitals-intake';
import { COUNTERS } from '@/lib/sites/model/counters';
import type { Site } from '@/lib/sites/model/site';
import { readCounter, readEndDays } from '@/lib/sites/store/counters';
import { around, seededRandom, type Random } from './random';

/** How many days ago the made-up site got smaller pictures. */
export const SPEED_UP_DAYS_AGO = 12;

const MEASURED_SHARE = 0.4;
const INTERACTING_SHARE = 0.55;
const CHROMIUM_SHARE = 0.65;

/** Each page keeps its own weight, script and jumpiness. */
function loadOf(hash: number, isBeforeSpeedUp: boolean, random: Random): VitalCodes {
  const ofPage = seededRandom(hash);
  const lcp = around(ofPage, isBeforeSpeedUp ? 2_100 : 1_400, 2.2);
  const inp = around(ofPage, 90, 3);
  const cls = around(ofPage, 0.035, 8);
  const shift = random() < 0.4 ? 0 : around(random, cls, 4);
  return {
    lcp: encodeVital('lcp', around(random, lcp, 3)),
    inp: random() < INTERACTING_SHARE ? encodeVital('inp', around(random, inp, 5)) : VITAL_NOT_MEASURED,
    cls: random() < CHROMIUM_SHARE ? encodeVital('cls', shift) : VITAL_NOT_MEASURED,
  };
}

/** Reads and writes them as the server does, so the site must have `measureVitals`. Call it before the roll-up. */
export async function simulateVitals(db: Database, site: Site, random: Random): Promise<void> {
  const [from = 0, to = 0] = await readEndDays(db, site.key, 'counted');
  const bodies = new Map<number, Uint8Array[]>();
  for (const { day, hash, views } of await readCounter({ db, site, range: { from, to } }, COUNTERS.pageDay)) {
    for (let view = 0; view < views; view++) {
      if (random() >= MEASURED_SHARE) continue;
      entryOf(bodies, day, () => []).push(encodeVitals(hash, loadOf(hash, day < to - SPEED_UP_DAYS_AGO, random)));
    }
  }
  for (const [day, ofDay] of bodies) {
    const time = dayStart(day, site.timeZone);
    const messages = ofDay.flatMap((body) => {
      const message = vitalsIntake.read(site, { body }, time);
      return isRefusal(message) ? [] : [message];
    });
    await countSumsInBulk(db, site, messages);
  }
}
