import type { Log } from '@/lib/common/log';
import type { Job } from '@/lib/jobs/scheduler';
import { createIntake, type SiteIntake, type IntakeDependencies } from './intake/intake';
import { siteUpkeepJobs } from './rollup/jobs';
import { createSiteDirectory, type SiteDirectory } from './intake/site-directory';

export interface SiteDependencies extends IntakeDependencies {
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
  const intake = createIntake(directory, dependencies);
  return {
    directory,
    intake,
    jobs: siteUpkeepJobs(dependencies.db, dependencies.clock),
    close: () => intake.flush(),
  };
}
