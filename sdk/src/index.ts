/** The site's script from code, for any framework. On a server every function does nothing. */

/** Each is a count of views (`Pv`) or an estimate of visitors (`Uv`), with any starting count added. */
export interface Counts {
  sitePv: number;
  /** Browsers that came for the first time, ever. */
  siteUv: number;
  pagePv: number;
  /** Visitor-days: a browser that reads the page on two days counts twice. */
  pageUv: number;
  sitePvToday: number;
  siteUvToday: number;
  pagePvToday: number;
  pageUvToday: number;
}

/** What an event was worth. The script sends nothing else with an event, and warns of any other property. */
export interface EventAmount {
  /** In the currency's major unit, such as 29.9, from 0 to 1,000,000,000. */
  amount: number;
  /** An ISO 4217 code, such as `USD`. */
  currency: string;
}

interface PageApi {
  event?(name: string, worth?: EventAmount): void;
  counts?: Counts | null;
}

const COUNTS_EVENT = 'footfall:counts';
/** So that a blocked script does not leave a list that grows for as long as the page is open. */
const MAX_EARLY_EVENTS = 100;

const earlyEvents: [name: string, worth?: EventAmount][] = [];

const inBrowser = (): boolean => typeof document !== 'undefined';
const pageApi = (): PageApi | undefined => (globalThis as { footfall?: PageApi }).footfall;

/**
 * Adds the site's script to the page unless it is there already. The script follows route changes by itself.
 *
 * @example loadFootfall('https://stats.example.com/s/SITE_ID/t.js');
 */
export function loadFootfall(src: string): void {
  if (!inBrowser()) return;
  const script = document.createElement('script');
  script.src = src;
  if (!Array.from(document.scripts).some((other) => other.src === script.src)) document.head.append(script);
}

/** The counts of the page in the address. Null until they arrive, and always unless the site shows counters. */
export function currentCounts(): Counts | null {
  return pageApi()?.counts ?? null;
}

/** Calls `listener` whenever `currentCounts()` changes. Returns a function that stops it. */
export function onCounts(listener: (counts: Counts | null) => void): () => void {
  if (!inBrowser()) return () => {};
  const notify = (): void => listener(currentCounts());
  window.addEventListener(COUNTS_EVENT, notify);
  return () => window.removeEventListener(COUNTS_EVENT, notify);
}

function sendEarlyEvents(): void {
  if (!pageApi()?.event) return;
  document.removeEventListener('load', sendEarlyEvents, true);
  for (const [name, worth] of earlyEvents.splice(0)) trackEvent(name, worth);
}

/**
 * Counts an event, where the site has events turned on. One that comes before the script has loaded waits for it.
 *
 * @example trackEvent('signup');
 * @example trackEvent('purchase', { amount: 29.9, currency: 'USD' });
 */
export function trackEvent(name: string, worth?: EventAmount): void {
  if (!inBrowser()) return;
  const api = pageApi();
  if (api?.event) return api.event(name, worth);
  if (earlyEvents.length < MAX_EARLY_EVENTS) earlyEvents.push([name, worth]);
  document.addEventListener('load', sendEarlyEvents, true);
}
