import type { Tracker } from '@/lib/tracker/part';

export function referrer({ arrival, onView, send }: Tracker): void {
  onView(({ isPageLoad }) => {
    if (isPageLoad && arrival.hasUnlistedReferrer()) void send('referrer', arrival.referrerHost);
  });
}
