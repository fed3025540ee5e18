import { useCallback, useState } from 'react';
import { fetchJson, usePolling } from '@/components/ui/polling';
import type { Live } from '@/lib/sites/model/audience-shapes';

const POLL_MS = 10_000;

/** The headline and the card ask in the same moment. One request serves both, so they agree. */
const underWay = new Map<string, Promise<Live | null>>();

function fetchLive(url: string): Promise<Live | null> {
  const reply =
    underWay.get(url) ??
    fetchJson<Live>(url, { signal: AbortSignal.timeout(POLL_MS) }).finally(() => underWay.delete(url));
  underWay.set(url, reply);
  return reply;
}

/** Null after a failed poll, as old numbers must not pass for live ones. */
export function useLive(initial: Live, url: string): Live | null {
  const [live, setLive] = useState<Live | null>(initial);
  const ask = useCallback(async () => setLive(await fetchLive(url)), [url]);
  usePolling(ask, POLL_MS);
  return live;
}
