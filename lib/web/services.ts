import type { Clock } from '@/lib/common/clock';
import type { Log } from '@/lib/common/log';
import type { Database } from '@/lib/db/database';
import type { Job } from '@/lib/jobs/scheduler';
import { createSiteDirectory, type SiteDirectory } from './sites/site-directory';

export interface WebDependencies {
  db: Database;
  clock: Clock;
  log: Log;
  /** Reports a minute for an address and site; 0 for no limit. */
  rateLimit: number;
}

/** The parts of website counting that hold state. Queries are plain functions of the database. */
export interface WebServices {
  sites: SiteDirectory;
  jobs: Job[];
  /** Finishes pending writes. */
  close(): Promise<void>;
}

export function createWebServices({ db }: WebDependencies): WebServices {
  return { sites: createSiteDirectory(db), jobs: [], close: async () => {} };
}
