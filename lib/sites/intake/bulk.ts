import { MS_PER_HOUR } from '@/lib/common/clock';
import { notFound } from '@/lib/common/errors';
import { chunksOf } from '@/lib/common/lists';
import type { Database } from '@/lib/db/database';
import type { Site } from '@/lib/sites/model/site';
import { Tally, type PageSums } from '@/lib/sites/model/tally';
import { lockSites } from '@/lib/sites/store/lock';
import { writeTallies } from '@/lib/sites/store/tally';
import { viewOf, type TimedReport } from './view';

const REPORTS_PER_COMMIT = 50_000;
const COMMIT_TIMEOUT_MS = 120_000;

function commit(db: Database, tally: Tally): Promise<void> {
  return db.transaction(
    async (sql) => {
      if (!(await lockSites(sql, [tally.siteKey])).size) throw notFound('site');
      await writeTallies(sql, [tally]);
    },
    { timeoutMs: COMMIT_TIMEOUT_MS },
  );
}

/**
 * Counts simulated reports as the intake would have at their times, but without its checks or its cap on new pages.
 * Quickest in time order. Its transactions are long, so it is not for a server that is taking traffic.
 */
export async function countInBulk(
  db: Database,
  site: Site,
  reports: Iterable<TimedReport>,
  now: number,
): Promise<void> {
  const liveSince = now - MS_PER_HOUR;
  for (const some of chunksOf(reports, REPORTS_PER_COMMIT)) {
    const tally = new Tally(site.key);
    for (const timed of some) {
      const view = viewOf(site, timed);
      if (timed.time < liveSince) view.minute = null;
      tally.add(view);
    }
    await commit(db, tally);
  }
}

/** The same for simulated reading and vitals, without the limit on pages that have no view. */
export function countSumsInBulk(db: Database, site: Site, messages: readonly PageSums[]): Promise<void> {
  const tally = new Tally(site.key);
  for (const message of messages) tally.addSums(message);
  return commit(db, tally);
}
