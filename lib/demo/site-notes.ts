/** Made-up notes for a simulated site's charts. */
import { localDay } from '@/lib/common/local-time';
import type { Database } from '@/lib/db/database';
import { addNote } from '@/lib/db/notes';
import { COUNTERS } from '@/lib/sites/model/counters';
import type { Site } from '@/lib/sites/model/site';
import { readCounter } from '@/lib/sites/store/counters';
import { siteAsNoteOwner } from '@/lib/sites/store/notes';
import { SPEED_UP_DAYS_AGO } from './vitals-traffic';

/** A day with this many times the views of the day before has had a post on a front page. */
const RUSH = 2.5;

/** Call it once the views are counted. */
export async function simulateNotes(db: Database, site: Site, now: number): Promise<void> {
  const today = localDay(site, now);
  const owner = siteAsNoteOwner(site.key);
  const days = await readCounter({ db, site, range: { from: 0, to: today } }, COUNTERS.siteDay);
  for (const [index, { day, views }] of days.entries()) {
    const isRush = views > RUSH * (days[index - 1]?.views ?? Infinity);
    if (isRush) await addNote(db, owner, day, 'A post reached a front page', now);
    if (day === today - SPEED_UP_DAYS_AGO) await addNote(db, owner, day, 'New theme, with smaller pictures', now);
  }
}
