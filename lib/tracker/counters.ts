/** Keeps the counts of pages, and hands them to the page's counter elements and scripts. */
import { MAX_LISTED_PAGES, type Counts } from '@/lib/protocol/counts';
import { hashPage } from '@/lib/protocol/page';
import { COUNTER_SELECTOR, fillCounter } from './counter-element';
import { earlyCounts } from './early-counts';
import { api } from './page-api';
import { request } from './server';
import { pageAt } from './site';
import { warn } from './warn';

/** The latest counts of each page. Undefined for one that has been asked about and has none yet. */
const knownCounts = new Map<string, Counts | undefined>();

/** The page of the last view that got its counts. */
let countedPage: string | undefined;
/** The page whose report is waiting for `load`, until its counts are asked for. */
let loadingPage: string | undefined;
/** The page whose counts came before its report's reply, for as long as it is in the address. */
let earlyPage: string | undefined;

const waitingListeners: ((counts: Counts) => void)[] = [];

/** Asks for the counts of pages without counting a view. */
export async function lookUpCounts(pages: string[]): Promise<Counts[]> {
  return (await request(`counts?hashes=${pages.map(hashPage).join(',')}`)).rows ?? [];
}

/** Takes the counts that a view got, if it got any. */
export function showViewCounts(page: string, counts: Counts | undefined): void {
  loadingPage = undefined;
  if (counts) {
    knownCounts.set(page, counts);
    countedPage = page;
  }
  fillCounters();
}

async function showListedCounts(pages: string[]): Promise<void> {
  const rows = await lookUpCounts(pages);
  pages.forEach((page, index) => {
    // A report's reply is fresher, as it includes this view.
    if (!knownCounts.get(page)) knownCounts.set(page, rows[index]);
  });
  fillCounters();
}

async function showEarlyCounts(page: string): Promise<void> {
  loadingPage = undefined;
  const counts = await earlyCounts(page);
  if (countedPage) return;
  earlyPage = page;
  showViewCounts(page, counts);
}

/** Some themes look only once whether their counters are filled, so these cannot wait for a slow picture. */
export function fillCountersBeforeLoad(page: string): void {
  loadingPage = page;
  fillCounters();
}

/** Calls `listener` once, when the view of the page in the address has its counts. */
export function whenCounted(listener: (counts: Counts) => void): void {
  waitingListeners.push(listener);
  // A router may tell its hooks before it changes the address.
  setTimeout(fillCounters);
}

function announceCounts(page: string): void {
  const counts = knownCounts.get(page);
  // Each in a task of its own, so that one which throws stops nothing here.
  if (page === countedPage) for (const listener of waitingListeners.splice(0)) setTimeout(listener, 0, counts);
  if (api.counts === counts) return;
  api.counts = counts;
  dispatchEvent(new CustomEvent('footfall:counts', { detail: counts }));
}

/** Safe to call at any time. Counters show their placeholder while their page has no counts. */
export function fillCounters(): void {
  const shownPage = pageAt(location);
  if (earlyPage !== shownPage) earlyPage = undefined;
  const pagesToLookUp: string[] = [];
  let wantsOwnCounts = waitingListeners.length > 0;
  for (const element of document.querySelectorAll<HTMLElement>(COUNTER_SELECTOR)) {
    try {
      const listedPath = element.dataset.footfallPath;
      const page = listedPath ? pageAt(new URL(listedPath, location.href)) : shownPage;
      if (listedPath && !knownCounts.has(page) && pagesToLookUp.length < MAX_LISTED_PAGES) {
        knownCounts.set(page, undefined);
        pagesToLookUp.push(page);
      }
      const isCounter = fillCounter(element, knownCounts.get(page), page === earlyPage);
      if (isCounter && !listedPath) wantsOwnCounts = true;
    } catch {
      // A path that is no address: the element keeps its placeholder.
    }
  }
  if (pagesToLookUp.length > 0) void showListedCounts(pagesToLookUp);
  if (wantsOwnCounts && shownPage === loadingPage) showEarlyCounts(shownPage).catch(warn);
  announceCounts(shownPage);
}

/** Routers and pjax bring new counter elements at any time. */
export function watchCounters(): void {
  new MutationObserver(fillCounters).observe(document, { childList: true, subtree: true });
}
