import { useEffect } from 'react';

/** Null where the server cannot be reached or refuses. */
export function fetchJson<Reply>(url: string, init?: RequestInit): Promise<Reply | null> {
  return fetch(url, init)
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);
}

/** Calls `ask` at intervals while the tab is in view, and when it comes back into view. A new `ask` starts afresh. */
export function usePolling(ask: () => unknown, everyMs: number): void {
  useEffect(() => {
    const askIfSeen = (): unknown => document.hidden || ask();
    const timer = setInterval(askIfSeen, everyMs);
    document.addEventListener('visibilitychange', askIfSeen);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', askIfSeen);
    };
  }, [ask, everyMs]);
}
