/** Decides when a page has been viewed: on loading, on a route change and on a return from the back/forward cache. */
import { navigation } from './arrival';
import { switchOnFragment } from './opt-out';
import { reportView, sendWaiting } from './reports';
import { pageAt } from './page-at';

/** How long an address must stay to be a page view and not a step of a redirect. */
const SETTLE_MS = 100;
/** How long the first report waits for `load`, which would give it the load time. */
const LOAD_WAIT_MS = 3000;

let shownPage: string;
let settledPage: string;
/** Undefined until the first report. */
let viewedPage: string | undefined;

const view = (): void => {
  if ((document as { prerendering?: boolean }).prerendering) return;
  if (viewedPage !== shownPage) reportView(shownPage, viewedPage == null);
  viewedPage = shownPage;
};

const checkAddress = (): void => {
  switchOnFragment();
  const page = pageAt(location);
  if (page === shownPage) return;
  // The first page may still be waiting for `load`.
  if (settledPage === shownPage) view();
  shownPage = page;
  setTimeout(() => {
    settledPage = page;
    if (page === shownPage && (viewedPage || navigation.loadEventStart)) view();
  }, SETTLE_MS);
};

export function watchViews(): void {
  // The Navigation API also sees routers that saved `pushState` before this script ran. A theme may have replaced it
  // with a `var navigation` of its own.
  (window as { navigation?: Partial<EventTarget> }).navigation?.addEventListener?.('currententrychange', checkAddress);
  addEventListener('popstate', checkAddress);
  // Captured, as it does not bubble.
  addEventListener('prerenderingchange', view, true);
  // This follows `load` at once, and comes again on each return from the back/forward cache.
  addEventListener('pageshow', (event) => {
    if (event.persisted) viewedPage = '';
    view();
  });
  addEventListener('pagehide', () => {
    view();
    void sendWaiting();
  });
  (['pushState', 'replaceState'] as const).map((method) => {
    const original = history[method];
    history[method] = (...parameters) => {
      original.apply(history, parameters);
      checkAddress();
    };
  });
  setTimeout(view, LOAD_WAIT_MS);
  checkAddress();
}
