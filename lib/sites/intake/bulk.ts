import { MS_PER_HOUR } from '@/lib/common/clock';
import { notFound } from '@/lib/common/errors';
import type { Database } from '@/lib/db/database';
import type { Report } from '@/lib/protocol/report';
import type { Site } from '@/lib/sites/model/site';
import { lockSites } from './site-lock';
import { noteFirstDay, Tally, writeTallies } from './tally';

export interface TimedReport {
  report: Report;
  /** Unix milliseconds. */
  time: number;
}

const REPORTS_PER_COMMIT = 50_000;
const COMMIT_TIMEOUT_MS = 120_000;

function commit(db: Database, tally: Tally): Promise<void> {
  return db.transaction(
    async (sql) => {
      if (!(await lockSites(sql, db.dialect, [tally.site.key])).size) throw notFound('site');
      await writeTallies(sql, [tally]);
      await noteFirstDay(sql, tally);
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
  let tally = new Tally(site, liveSince);
  let size = 0;
  for (const { report, time } of reports) {
    tally.add(report, time);
    if (++size < REPORTS_PER_COMMIT) continue;
    await commit(db, tally);
    tally = new Tally(site, liveSince);
    size = 0;
  }
  if (size) await commit(db, tally);
}
