import type { HealthChecks, Services } from '@/lib/api/services';
import { isStoreError } from '@/lib/common/errors';
import { probeWriting } from '@/lib/db/probes';

/** Anyone may ask, and each check syncs to disk, so one answer serves for this long. */
const FRESH_MS = 500;

export function createHealthCheck(
  services: Pick<Services, 'db' | 'clock' | 'log' | 'sites' | 'bots'>,
): () => Promise<HealthChecks> {
  const { db, clock, log, sites, bots } = services;
  let latest: Promise<HealthChecks> | undefined;

  function passes(store: string, check: Promise<unknown>): Promise<boolean> {
    return check.then(
      () => true,
      (error: unknown) => {
        log.error({ err: isStoreError(error) ? error.cause : error, store }, 'A health check failed');
        return false;
      },
    );
  }

  async function check(): Promise<HealthChecks> {
    const [takesWrites, sketches] = await Promise.all([
      passes('database', probeWriting(db, clock())),
      passes('sketches', bots.store.ping()),
    ]);
    setTimeout(() => (latest = undefined), FRESH_MS).unref();
    // A nearly full disk can have room for this one page and not for a commit of reports.
    return { database: takesWrites && !sites.intake.isFailing(), sketches };
  }

  return () => (latest ??= check());
}
