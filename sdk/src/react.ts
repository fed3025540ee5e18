'use client';

import { useEffect, useSyncExternalStore } from 'react';
import { currentCounts, loadFootfall, onCounts, type Counts } from './index';

export { trackEvent, type Counts, type EventAmount } from './index';

/**
 * The counts of the page in the address: null on the server and until they arrive. Given `src`, it also loads the
 * site's script, once however many components ask.
 *
 * @example
 * const counts = useFootfall('https://stats.example.com/s/SITE_ID/t.js');
 * return <span>{counts?.pagePv ?? '…'} views</span>;
 */
export function useFootfall(src?: string): Counts | null {
  useEffect(() => {
    if (src) loadFootfall(src);
  }, [src]);
  return useSyncExternalStore(onCounts, currentCounts, () => null);
}

/** Loads the site's script and renders nothing. Unlike the hook, it can stand in a server component's layout. */
export function Footfall({ src }: { src: string }): null {
  useFootfall(src);
  return null;
}
