import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import type { Services } from '@/lib/api/services';
import { notFound, RequestError } from '@/lib/common/errors';
import { jsonReply } from '@/lib/http/plain';
import { createRateLimiter } from '@/lib/http/rate-limiter';
import type { Site } from '@/lib/sites/model/site';
import { listTopPages, TOP_PAGES, topPage, type TopPage } from '@/lib/sites/queries/top-pages';
import { foldBeforeReading } from '@/lib/sites/store/backlog';
import { ANY_ORIGIN, refuseReadably } from './intake-replies';
import type { PublicRoute } from './public-route';
import { readQuery } from './read-query';

const FRESH_MS = 10_000;
const BROWSER_CACHE_SECONDS = 60;
const LISTS_KEPT = 500;
/** For an address and site. Lists from the cache are free, so only asking for many different ones uses this up. */
const QUERIES_PER_MINUTE = 30;

/** A template may leave a parameter empty, as in `?days=&limit=`. */
function upTo(max: number, usual: number): z.ZodType<number> {
  return z.preprocess((text) => text || undefined, z.coerce.number().int().min(1).max(max).default(usual));
}

const topQuery = z.object({
  days: upTo(TOP_PAGES.maxDays, TOP_PAGES.days).describe('How many days, ending today'),
  limit: upTo(TOP_PAGES.maxRows, TOP_PAGES.rows),
});

type ListReader = (site: Site, days: number, address: string) => Promise<TopPage[]>;

/** The thread that answers this also counts, so a list is summed once for all who ask within a few seconds. */
function createListReader({ db, clock, sites }: Services): ListReader {
  const lists = new LRUCache<string, { madeAt: number; rows: Promise<TopPage[]> }>({ max: LISTS_KEPT });
  const secondsToWait = createRateLimiter(QUERIES_PER_MINUTE, clock);
  return (site, days, address) => {
    const key = `${sites.directory.version(site.id)} ${site.key} ${days}`;
    const now = clock();
    const kept = lists.get(key);
    if (kept && Math.abs(now - kept.madeAt) < FRESH_MS) return kept.rows;
    const wait = secondsToWait(site.key, address);
    if (wait) {
      const message = `More than ${QUERIES_PER_MINUTE} different lists a minute were asked for from this address.`;
      throw new RequestError(429, 'rate_limited', message, wait);
    }
    const rows = foldBeforeReading(db, [site.id]).then(() => listTopPages(db, site, now, days, TOP_PAGES.maxRows));
    lists.set(key, { madeAt: now, rows });
    rows.catch(() => lists.delete(key));
    return rows;
  };
}

const readers = new WeakMap<Services['sites'], ListReader>();

export const topPagesRoute: PublicRoute = {
  method: 'GET',
  path: '/s/{siteId}/top',
  summary: 'The most viewed pages that have a fetched or typed title, where the site has `publicTopPages`',
  documentation: { query: topQuery, reply: z.object({ rows: z.array(topPage) }) },
  async handle(request, services) {
    const site = await services.sites.directory.find(request.params.siteId ?? '');
    if (!site) throw notFound('site');
    if (!site.publicTopPages) {
      const message = 'This site’s most-read list is not public. Its settings can turn that on.';
      throw new RequestError(403, 'top_pages_not_public', message);
    }
    const { days, limit } = readQuery(topQuery, request);
    const read = readers.get(services.sites) ?? createListReader(services);
    readers.set(services.sites, read);
    const rows = await read(site, days, request.address);
    const headers = { ...ANY_ORIGIN, 'cache-control': `public, max-age=${BROWSER_CACHE_SECONDS}` };
    return jsonReply(200, { rows: rows.slice(0, limit) }, headers);
  },
  refuse: refuseReadably,
};
