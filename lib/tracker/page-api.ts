import type { Counts } from '@/lib/protocol/counts';

export interface PageApi {
  /** Does nothing unless the site has the `event` label on. */
  event(name: string): void;
  /** Those of the page in the address, once known, where the site has `publicCounts`. */
  counts?: Counts | null;
}

/** `window.footfall`. */
export const api: PageApi = ((window as { footfall?: PageApi }).footfall = { event() {} });
