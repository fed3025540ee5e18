import { useEffect, useState } from 'react';
import { sendRequest } from '@/components/ui/send-request';
import type { Counters } from '@/lib/sites/model/baseline';

const TYPING_PAUSE_MS = 250;

export function pageCountersPath(siteId: string, address: string): string {
  return `/sites/${siteId}/all-time?${new URLSearchParams({ address })}`;
}

/**
 * The counters of the address that is being typed, read again whenever `version` is another object. A failure only
 * leaves them unknown: saving reads them once more, and tells it.
 */
export function usePageCounters(siteId: string, address: string, version: object): Counters | undefined {
  const [found, setFound] = useState<{ address: string; counters: Counters }>();
  useEffect(() => {
    if (!address.trim()) return;
    let isWanted = true;
    const timer = setTimeout(async () => {
      const outcome = await sendRequest<Counters>('GET', pageCountersPath(siteId, address));
      if (isWanted) setFound('reply' in outcome ? { address, counters: outcome.reply } : undefined);
    }, TYPING_PAUSE_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [siteId, address, version]);
  return found?.address === address ? found.counters : undefined;
}
