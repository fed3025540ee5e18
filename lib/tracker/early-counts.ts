/** The counts that a view will have, for a page whose report is still waiting for `load`. */
import type { Counts } from '@/lib/protocol/counts';
import { hashPage } from '@/lib/protocol/page';
import { FIRST_EVER, FIRST_TODAY, NEW_PAGE } from '@/lib/protocol/report';
import { isIgnored } from './opt-out';
import { request } from './server';
import type { TrackerSite } from './settings';
import { siteDay } from './site';
import type { VisitStorage } from './stored-state';
import { recordVisit } from './visit-state';

declare const SITE: TrackerSite;

/** The visit is saved only as its report leaves. */
const readOnlyStorage = (): VisitStorage => ({
  getItem: (key) => localStorage.getItem(key),
  setItem() {},
  removeItem() {},
});

function addView(counts: Counts, status: number): void {
  counts.sitePv++;
  counts.sitePvToday++;
  counts.pagePv++;
  counts.pagePvToday++;
  if (status === FIRST_EVER) counts.siteUv++;
  if (status <= FIRST_TODAY) counts.siteUvToday++;
  if (status <= NEW_PAGE) {
    counts.pageUv++;
    counts.pageUvToday++;
  }
}

export async function earlyCounts(page: string): Promise<Counts | undefined> {
  const pageHash = hashPage(page);
  const { status } = recordVisit(readOnlyStorage, SITE.keyPrefix, siteDay(), pageHash);
  const counts = (await request(`counts?hashes=${pageHash}`)).rows?.[0];
  if (counts && !isIgnored()) addView(counts, status);
  return counts;
}
