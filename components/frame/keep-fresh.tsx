'use client';
import { usePathname, useRouter } from 'next/navigation';
import { useEffect, useRef } from 'react';
import { onChangeInOtherTab } from '@/components/ui/other-tabs';
import { sendRequest } from '@/components/ui/send-request';

/** Loads the page's data again where it may be out of date: after Back, a change in another tab, or a lost reply. */
export function KeepFresh(): null {
  const router = useRouter();
  const pathname = usePathname();
  const returnedTo = useRef<string>(undefined);

  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal };
    let isStale = false;

    async function refreshIfSeen(): Promise<void> {
      if (!isStale || document.hidden) return;
      isStale = false;
      // Without a session or a connection, a refresh would leave the page, and what was typed into it.
      if ('reply' in (await sendRequest('GET', '/account'))) router.refresh();
      else isStale = true;
    }
    function markStale(): void {
      isStale = true;
      void refreshIfSeen();
    }

    onChangeInOtherTab(markStale, options);
    document.addEventListener('visibilitychange', refreshIfSeen, options);
    addEventListener('online', refreshIfSeen, options);
    addEventListener('pageshow', ({ persisted }) => persisted && router.refresh(), options);
    // Capturing, to hear of it before the router has shown the page.
    addEventListener('popstate', () => (returnedTo.current = location.pathname), { ...options, capture: true });
    return () => listening.abort();
  }, [router]);

  // Only for another page: Back among the views of one dashboard stays instant.
  useEffect(() => {
    if (returnedTo.current === location.pathname) router.refresh();
    returnedTo.current = undefined;
  }, [pathname, router]);

  return null;
}
