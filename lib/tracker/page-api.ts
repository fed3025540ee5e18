/** `window.footfall`. */
import type { Counts } from '@/lib/protocol/counts';

export interface PageApi {
  /** Does nothing unless the site has the `event` label on. */
  event(name: string, properties?: unknown): void;
  /** Those of the page in the address, once known, where the site has `publicCounts`. */
  counts?: Counts;
}

export const api: PageApi = { event() {} };

(window as { footfall?: PageApi }).footfall = api;
