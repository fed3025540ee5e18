import type { Log } from '@/lib/common/log';
import type { Job } from '@/lib/jobs/scheduler';
import { createSiteIntake, type SiteIntake, type SiteIntakeDependencies } from './intake/intake';
import { createSiteDirectory, type SiteDirectory } from './intake/site-directory';
import { siteJobs } from './rollup/jobs';

export interface SiteDependencies extends SiteIntakeDependencies {
  log: Log;
}

/** The parts of website counting that hold state. Queries are plain functions of the database. */
export interface SiteServices {
  directory: SiteDirectory;
  intake: SiteIntake;
  jobs: Job[];
  /** Finishes pending writes. */
  close(): Promise<void>;
}

export function createSiteServices(dependencies: SiteDependencies): SiteServices {
  const directory = createSiteDirectory(dependencies.db);
  const intake = createSiteIntake(directory, dependencies);
  return {
    directory,
    intake,
    jobs: siteJobs(dependencies.db, dependencies.clock),
    close: () => intake.flush(),
  };
}
