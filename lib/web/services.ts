import type { Log } from '@/lib/common/log';
import type { Job } from '@/lib/jobs/scheduler';
import { createCollector, type Collector, type CollectorDependencies } from './collect/collector';
import { siteUpkeepJobs } from './rollup/jobs';
import { createSiteDirectory, type SiteDirectory } from './sites/site-directory';

export interface WebDependencies extends CollectorDependencies {
  log: Log;
}

/** The parts of website counting that hold state. Queries are plain functions of the database. */
export interface WebServices {
  sites: SiteDirectory;
  collector: Collector;
  jobs: Job[];
  /** Finishes pending writes. */
  close(): Promise<void>;
}

export function createWebServices(dependencies: WebDependencies): WebServices {
  const sites = createSiteDirectory(dependencies.db);
  const collector = createCollector(sites, dependencies);
  return {
    sites,
    collector,
    jobs: siteUpkeepJobs(dependencies.db, dependencies.clock),
    close: () => collector.flush(),
  };
}
