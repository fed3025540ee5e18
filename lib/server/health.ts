import type { Services, StoreHealth } from '@/lib/api/services';
import { isStoreError } from '@/lib/common/errors';

/** Anyone may ask, and each check syncs to disk, so one answer serves for this long. */
const FRESH_MS = 500;

/** A locked, full or read-only database still answers reads, so the check is a write. */
export function createHealthCheck(
  services: Pick<Services, 'db' | 'clock' | 'log' | 'sites' | 'bots'>,
): () => Promise<StoreHealth> {
  const { db, clock, log, sites, bots } = services;
  let latest: Promise<StoreHealth> | undefined;

  function write(): Promise<number> {
    return db.transaction((sql) =>
      sql.run(
        `INSERT INTO "JobLease" ("name", "holder", "expiresAt") VALUES ('health', '', ?)
         ON CONFLICT ("name") DO UPDATE SET "expiresAt" = excluded."expiresAt"`,
        [clock()],
      ),
    );
  }

  function passes(store: string, check: Promise<unknown>): Promise<boolean> {
    return check.then(
      () => true,
      (error: unknown) => {
        log.error({ err: isStoreError(error) ? error.cause : error, store }, 'A health check failed');
        return false;
      },
    );
  }

  async function check(): Promise<StoreHealth> {
    const [takesWrites, sketches] = await Promise.all([passes('database', write()), passes('sketches', bots.ping())]);
    setTimeout(() => (latest = undefined), FRESH_MS).unref();
    // A nearly full disk can have room for this one page and not for a commit of reports.
    return { database: takesWrites && !sites.intake.isFailing(), sketches };
  }

  return () => (latest ??= check());
}
