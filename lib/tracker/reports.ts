/** Turns views into reports and sends them. */
import type { Counts } from '@/lib/protocol/counts';
import { matchSoftware, WITHIN_SITE, type Patterns } from '@/lib/protocol/match';
import { hashPage } from '@/lib/protocol/page';
import { encodeReport, NO_DETAIL } from '@/lib/protocol/report';
import { NOT_MEASURED } from '@/lib/protocol/timing';
import { arrivalSource } from './arrival';
import { lookUpCounts, showViewCounts } from './counters';
import { announceView } from './listeners';
import { loadTime, timeToFirstByte } from './load-timing';
import { whyIgnored } from './opt-out';
import { request } from './server';
import type { TrackerFeatures, TrackerSite } from './settings';
import { siteDay } from './site';
import { recordVisit } from './visit-state';
import { warn } from './warn';

declare const FEATURES: TrackerFeatures;
declare const SITE: TrackerSite;
declare const PATTERNS: Patterns;

const MAX_LOCK_MS = 100;

interface WaitingView {
  page: string;
  isPageLoad: boolean;
}

/** Views that wait for the lock. */
const waitingViews: WaitingView[] = [];

/** In the core, as the part that remembers an arrival is not in the script of a site that has turned it off. */
function forgetArrival(): void {
  try {
    localStorage.removeItem(SITE.keyPrefix + 'arrival');
  } catch {
    // Without storage nothing was remembered.
  }
}

async function sendView({ page, isPageLoad }: WaitingView): Promise<void> {
  if (!SITE.remembersArrival) forgetArrival();
  try {
    const ignoredBecause = whyIgnored();
    if (ignoredBecause) {
      warn(ignoredBecause);
      // Those who are not counted still see the counters.
      if (FEATURES.counters) showViewCounts(page, (await lookUpCounts([page]))[0]);
      return;
    }
    const pageHash = hashPage(page);
    const { status, detail, undo } = recordVisit(() => localStorage, SITE.keyPrefix, siteDay(), pageHash);
    const passReply = FEATURES.parts ? announceView({ page, pageHash, status, isPageLoad }) : undefined;
    const report = encodeReport({
      status,
      source: isPageLoad ? arrivalSource : WITHIN_SITE,
      pageHash,
      browser: matchSoftware(navigator, PATTERNS.browser),
      os: matchSoftware(navigator, PATTERNS.os),
      detail: SITE.sendDetail ? detail : NO_DETAIL,
      timeToFirstByte: isPageLoad ? timeToFirstByte() : NOT_MEASURED,
      loadTime: isPageLoad ? loadTime() : NOT_MEASURED,
    });
    const reply = await request('hit', report);
    if (FEATURES.parts) passReply?.(reply);
    if (reply.counted === false) undo?.();
    if (FEATURES.pageNames && reply.wantName) void request('name', page);
    if (FEATURES.counters) showViewCounts(page, reply.sitePv ? (reply as Counts) : undefined);
  } catch (error) {
    // Such as a time zone that an old browser does not know.
    warn(error);
  }
}

/** A page that is being left calls this itself, as it cannot wait for the lock. */
export function sendWaitingViews(): Promise<void>[] {
  return waitingViews.splice(0).map(sendView);
}

/** Keeps the lock until a reply, within a limit, because other tabs see a write to storage only a moment later. */
function sendUnderLock(): Promise<unknown> {
  const timeLimit = new Promise((resolve) => setTimeout(resolve, MAX_LOCK_MS));
  return Promise.race([timeLimit, ...sendWaitingViews()]);
}

/** Without the lock, several tabs that open together would each find storage empty and each count a visitor. */
export function reportView(view: WaitingView): void {
  waitingViews.push(view);
  if (navigator.locks) navigator.locks.request(SITE.keyPrefix, sendUnderLock).catch(sendWaitingViews);
  else void sendWaitingViews();
}
