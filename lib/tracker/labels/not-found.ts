import type { Tracker } from '@/lib/tracker/part';

/** The marker is for browsers that do not reveal a page's status, and for routers that show a 404 without one. */
export function notFound({ api, onView, send }: Tracker, settings: { namesPage: boolean }): void {
  onView(({ isPageLoad, pageHash }) => {
    const [entry] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    if ((isPageLoad && entry?.responseStatus === 404) || document.querySelector('meta[name=footfall-404]')) {
      api.event('404');
      // Apart from the event, which may carry the landing page: no message has two pages.
      if (settings.namesPage) void send('broken', `page=${pageHash}`);
    }
  });
}
