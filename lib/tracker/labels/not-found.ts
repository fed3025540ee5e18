import type { Tracker } from './label';

/** The marker is for browsers that do not reveal a page's status, and for routers that show a 404 without one. */
export function notFound({ api, onView }: Tracker): void {
  onView((_status, isPageLoad) => {
    const [entry] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    if ((isPageLoad && entry?.responseStatus === 404) || document.querySelector('meta[name=footfall-404]')) {
      api.event('404');
    }
  });
}
