/**
 * Sums a month's daily rows into the monthly tables. Each step replaces or moves its rows, so the work can be repeated, cut
 * short or done by two instances at once. The month is noted as rolled up last, with the views it had before the first step:
 * after a write in between, that number does not match and queries go on reading the days.
 */
import { monthOf, monthRange } from '@/lib/common/calendar';
import { addTo } from '@/lib/common/lists';
import { localDay } from '@/lib/common/local-time';
import type { Database } from '@/lib/db/database';
import { COUNTERS } from '@/lib/sites/model/counters';
import type { Site } from '@/lib/sites/model/site';
import { foldBacklogs } from '@/lib/sites/store/backlog';
import { readCounter } from '@/lib/sites/store/counters';
import {
  movePageFacets,
  noteRolledUp,
  sumCounter,
  sumFacets,
  sumPageTable,
  sumReturns,
  type SiteMonth,
} from '@/lib/sites/store/months';
import { readRolledMonths } from '@/lib/sites/store/period';
import { PAGE_READING } from '@/lib/sites/store/reading';

async function rollUpMonth(month: SiteMonth, views: number): Promise<void> {
  await foldBacklogs(month.db, month.siteKey);
  await sumFacets(month);
  await sumReturns(month);
  for (const counter of Object.values(COUNTERS)) await sumCounter(month, counter);
  await sumPageTable(month, PAGE_READING);
  await movePageFacets(month);
  await noteRolledUp(month, views);
}

/** Rolls up each of the site's closed months that has no roll-up, or has been written to since. */
export async function rollUpSite(db: Database, site: Site, now: number): Promise<void> {
  const lastClosed = monthOf(localDay(site, now)) - 1;
  const [days, rolled] = await Promise.all([
    readCounter({ db, site, range: { from: 0, to: monthRange(lastClosed).to } }, COUNTERS.siteDay),
    readRolledMonths(db, site.key, 0, lastClosed),
  ]);
  const due = new Map<number, number>();
  for (const { day, views } of days) addTo(due, monthOf(day), views);
  for (const { month, views } of rolled) if (due.get(month) === views) due.delete(month);
  for (const [month, views] of due) await rollUpMonth({ db, siteKey: site.key, month }, views);
}
