import { OTHER_SOURCE } from '@/lib/protocol/match';
import type { Tracker } from './label';

export function referrer({ arrival, onView, send }: Tracker): void {
  onView((_status, isPageLoad) => {
    if (isPageLoad && arrival.source === OTHER_SOURCE && arrival.referrerHost) {
      void send('referrer', arrival.referrerHost);
    }
  });
}
