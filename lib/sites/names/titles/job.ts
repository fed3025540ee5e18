import type { Clock } from '@/lib/common/clock';
import type { Database } from '@/lib/db/database';
import type { Job } from '@/lib/jobs/scheduler';
import { listSites } from '@/lib/sites/store/records';

const SITES_AT_ONCE = 4;
const PAUSE_MS = 250;

interface TitleJobContext {
  db: Database;
  clock: Clock;
  settings: { allowPrivateFetch: boolean };
}

/** `pauseMs` comes before each request to a site. */
export function titleJob({ db, clock, settings }: TitleJobContext, pauseMs = PAUSE_MS): Job {
  const stopping = new AbortController();
  const fetcher = { db, clock, allowPrivate: settings.allowPrivateFetch, pauseMs, signal: stopping.signal };
  return {
    name: 'fetch-titles',
    everyMs: 10_000,
    interrupt: () => stopping.abort(),
    async run() {
      // The demo's domains are made up.
      const sites = (await listSites(db)).filter((site) => site.fetchTitles && !site.simulated);
      if (!sites.length) return;
      // The parser and the tables of encodings cost memory that most servers never need.
      const { fetchSomeTitles } = await import('./fetch-titles');
      const failures: unknown[] = [];
      // The workers share one iterator, so each site is taken once. One that fails does not stop the others.
      const waiting = sites.values();
      async function work(): Promise<void> {
        for (const site of waiting)
          await fetchSomeTitles(fetcher, site).catch((error: unknown) => failures.push(error));
      }
      await Promise.all(Array.from({ length: SITES_AT_ONCE }, work));
      if (failures.length && !stopping.signal.aborted) throw failures[0];
    },
  };
}
