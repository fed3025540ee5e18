import { addTo } from '@/lib/common/lists';
import type { SqlReader } from '@/lib/db/database';
import type { Site } from '@/lib/sites/model/site';
import { findSitesQuickly } from '@/lib/sites/store/records';

/** How long a change made on another instance can go unseen here. */
const FRESH_MS = 1_000;

/** Site settings for the public routes, without a query per request. */
export interface SiteDirectory {
  find(id: string): Promise<Site | null>;
  /** Call after a change to the site, so that this instance sees it at once. */
  forget(id: string): void;
  /** Rises whenever the site is forgotten, for other caches that a change makes stale. */
  version(id: string): number;
}

export function createSiteDirectory(db: SqlReader): SiteDirectory {
  const sites = new Map<string, Promise<Site | null>>();
  const inUse = new Set<string>();
  let freshUntil = 0;
  /** Only of sites that were found, as a request can name any. */
  const versions = new Map<string, number>();

  function keep(id: string, reading: Promise<Map<string, Site>>): Promise<Site | null> {
    const site = reading.then((found) => found.get(id) ?? null);
    sites.set(id, site);
    // A miss is not kept: another instance may be adding the site right now.
    const drop = (): void => void sites.delete(id);
    site.then((found) => (found ? addTo(versions, found.id, 0) : drop()), drop);
    return site;
  }

  /** The sites in use are read together, as a query for each of hundreds would slow every report. */
  function renew(): void {
    sites.clear();
    freshUntil = performance.now() + FRESH_MS;
    const reading = findSitesQuickly(db, [...inUse]);
    for (const id of inUse) void keep(id, reading);
    inUse.clear();
  }

  return {
    async find(id) {
      if (performance.now() >= freshUntil) renew();
      const site = await (sites.get(id) ?? keep(id, findSitesQuickly(db, [id])));
      if (site) inUse.add(site.id);
      return site;
    },
    forget(id) {
      sites.delete(id);
      if (versions.has(id)) addTo(versions, id, 1);
    },
    version: (id) => versions.get(id) ?? 0,
  };
}
