import { z } from 'zod';
import { listTable } from '@/lib/api/csv-export';
import { defineRoute } from '@/lib/api/route';
import { hashPage, parseHash } from '@/lib/protocol/page';
import { typedPage } from '@/lib/sites/model/domains';
import { readPageCounters, readSiteCounters } from '@/lib/sites/store/all-time';
import { requireSite } from '@/lib/sites/store/records';
import { allTimePage, allTimePages, counterParts, listAllTimePages } from '@/lib/transfer/all-time';
import { address, pageListQuery } from './site-schemas';

export const allTimeRoutes = [
  defineRoute({
    method: 'GET',
    path: '/sites/{siteId}/all-time',
    summary: 'The parts of the all-time counters of the site, or of one page: counted, imported and typed',
    access: 'manage',
    query: z.object({
      address: address.optional(),
      page: allTimePage.shape.hash.optional().describe('A page’s hash, in place of its address'),
    }),
    reply: z.object({ views: counterParts, visitors: counterParts }),
    async handle({ services: { db }, params, query }) {
      const site = await requireSite(db, params.siteId);
      const hash = query.address ? hashPage(typedPage(query.address, site)) : parseHash(query.page ?? '');
      return hash === null ? readSiteCounters(db, site.key) : readPageCounters(db, site.key, hash);
    },
  }),
  defineRoute({
    method: 'GET',
    path: '/sites/{siteId}/all-time/pages',
    summary: 'Every page’s all-time counts, with imported totals and starting counts',
    access: 'manage',
    query: pageListQuery.pick({ offset: true, limit: true }),
    reply: allTimePages,
    table({ rows, nextOffset, otherPagesViews }) {
      const others = otherPagesViews && nextOffset === null ? [{ path: '(other pages)', views: otherPagesViews }] : [];
      return listTable(allTimePage, [...rows, ...others]);
    },
    handle: async ({ services: { db }, params, query }) =>
      listAllTimePages(db, await requireSite(db, params.siteId), query),
  }),
];
