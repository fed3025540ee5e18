import { z } from 'zod';
import { defineRoute } from '@/lib/api/route';
import { expected } from '@/lib/api/schemas';
import { notFound } from '@/lib/common/errors';
import { parseHash } from '@/lib/protocol/page';
import { requireSite } from '@/lib/sites/store/records';
import {
  clearPageStart,
  readStartingCounts,
  setPageStart,
  setSiteStart,
  startingCounts,
  startingPair,
} from '@/lib/transfer/starting-counts';

export const startingCountRoutes = [
  defineRoute({
    method: 'GET',
    path: '/sites/{siteId}/starting-counts',
    summary: 'Read the typed starting counts of the site and of its pages',
    access: 'manage',
    reply: startingCounts,
    handle: async ({ services: { db }, params }) => readStartingCounts(db, await requireSite(db, params.siteId)),
  }),
  defineRoute({
    method: 'PUT',
    path: '/sites/{siteId}/starting-counts',
    summary: 'Set what the site’s visible counters start from',
    access: 'manage',
    body: startingPair.strict(),
    reply: startingCounts,
    async handle({ services: { db }, params, body }) {
      const site = await requireSite(db, params.siteId);
      await setSiteStart(db, site, body);
      return readStartingCounts(db, site);
    },
  }),
  defineRoute({
    method: 'PATCH',
    path: '/sites/{siteId}/starting-counts',
    summary: 'Change one of the site’s starting counts, or both. 0 clears one',
    access: 'manage',
    body: startingPair.partial().extend({ expected }).strict(),
    reply: startingCounts,
    async handle({ services: { db }, params, body: { expected: seen, ...changes } }) {
      const site = await requireSite(db, params.siteId);
      await setSiteStart(db, site, changes, seen);
      return readStartingCounts(db, site);
    },
  }),
  defineRoute({
    method: 'PUT',
    path: '/sites/{siteId}/starting-counts/pages',
    summary: 'Set what a page’s visible counters start from',
    access: 'manage',
    body: z.strictObject({
      address: z.string().trim().min(1).max(2048),
      views: startingPair.shape.views,
      visitors: startingPair.shape.visitors.default(0),
      expected,
    }),
    reply: startingCounts,
    async handle({ services: { db }, params, body: { address, expected: seen, ...counts } }) {
      const site = await requireSite(db, params.siteId);
      await setPageStart(db, site, address, counts, seen);
      return readStartingCounts(db, site);
    },
  }),
  defineRoute({
    method: 'DELETE',
    path: '/sites/{siteId}/starting-counts/pages/{hash}',
    summary: 'Remove a page’s starting counts',
    access: 'manage',
    reply: startingCounts,
    async handle({ services: { db }, params }) {
      const site = await requireSite(db, params.siteId);
      const hash = parseHash(params.hash);
      if (hash === null) throw notFound('page');
      await clearPageStart(db, site, hash);
      return readStartingCounts(db, site);
    },
  }),
];
