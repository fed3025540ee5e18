/** Decides when a page has been viewed: on loading, on a route change and on a return from the back/forward cache. */
import { fillCountersBeforeLoad } from './counters';
import { announcePage } from './listeners';
import { hasLoaded } from './load-timing';
import { switchOnFragment } from './opt-out';
import { isPrerendering } from './prerendering';
import { reportView, sendWaitingViews } from './reports';
import type { TrackerFeatures } from './settings';
import { pageAt } from './site';

declare const FEATURES: TrackerFeatures;

/** How long an address must stay to be a page view and not a step of a redirect. */
const REDIRECT_WAIT_MS = 100;
/** How long the first report waits for `load`, which would give it the load time. */
const LOAD_WAIT_MS = 3000;
/** How often a browser without the Navigation API looks at the address. */
const ADDRESS_POLL_MS = 500;

/** The page in the address. */
let shownPage: string | undefined;
/** The last page whose wait for a redirect has ended. */
let stablePage: string | undefined;
let reportedPage: string | undefined;
let isFirstReport = true;

function reportShownPage(): void {
  if (!shownPage || shownPage === reportedPage || isPrerendering()) return;
  reportView({ page: shownPage, isPageLoad: isFirstReport });
  reportedPage = shownPage;
  isFirstReport = false;
}

function checkAddress(): void {
  switchOnFragment();
  const page = pageAt(location);
  if (page === shownPage) return;
  // The page that is being left may be the first, and still waiting for `load`.
  if (stablePage === shownPage) reportShownPage();
  shownPage = page;
  if (FEATURES.parts) announcePage(page);
  setTimeout(() => {
    stablePage = page;
    if (page !== shownPage) return;
    const isWaitingForLoad = isFirstReport && !hasLoaded();
    if (!isWaitingForLoad) reportShownPage();
    else if (FEATURES.counters && !isPrerendering()) fillCountersBeforeLoad(page);
  }, REDIRECT_WAIT_MS);
}

function watchAddress(): void {
  // The Navigation API also sees routers that saved `pushState` before this script ran. A theme may have replaced it
  // with a `var navigation` of its own.
  const { navigation } = window as { navigation?: Partial<EventTarget> };
  if (navigation?.addEventListener) navigation.addEventListener('currententrychange', checkAddress);
  else setInterval(checkAddress, ADDRESS_POLL_MS);
  addEventListener('popstate', checkAddress);
  for (const method of ['pushState', 'replaceState'] as const) {
    const original = history[method];
    history[method] = (...parameters) => {
      original.apply(history, parameters);
      checkAddress();
    };
  }
}

function reportBeforeLeaving(): void {
  reportShownPage();
  void sendWaitingViews();
}

export function watchViews(): void {
  watchAddress();
  // Captured, as it does not bubble.
  addEventListener('prerenderingchange', reportShownPage, { capture: true });
  // This follows `load` at once, and comes again on each return from the back/forward cache, which is another view.
  addEventListener('pageshow', (event) => {
    // Some browsers keep a page that listens for this out of that cache.
    removeEventListener('beforeunload', reportBeforeLeaving);
    if (event.persisted) reportedPage = undefined;
    reportShownPage();
  });
  addEventListener('pagehide', reportBeforeLeaving);
  // WebKit has no `pagehide` for a page that is still loading.
  if (!hasLoaded()) addEventListener('beforeunload', reportBeforeLeaving);
  setTimeout(reportShownPage, LOAD_WAIT_MS);
  checkAddress();
}
