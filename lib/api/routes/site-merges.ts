import { z } from 'zod';
import { defineRoute } from '@/lib/api/route';
import { done, DONE } from '@/lib/api/schemas';
import { merge } from '@/lib/sites/model/merges';
import { mergePages, undoMerge } from '@/lib/sites/names/merges';
import { listMerges } from '@/lib/sites/queries/merges';
import { describePage } from '@/lib/sites/queries/pages';
import { readListedHash } from '@/lib/sites/store/page-sets';
import { requireSite } from '@/lib/sites/store/records';
import { hashIn } from './site-names';
import { address } from './site-schemas';

export const siteMergeRoutes = [
  defineRoute({
    method: 'GET',
    path: '/sites/{siteId}/merges',
    summary: 'The addresses that are listed under another page',
    access: 'read',
    reply: z.object({ rows: z.array(merge) }),
    handle: async ({ services: { db }, params }) => ({
      rows: await listMerges(db, await requireSite(db, params.siteId)),
    }),
  }),
  defineRoute({
    method: 'POST',
    path: '/sites/{siteId}/merges',
    summary: 'List two addresses as one page, with their past and later counts, in reports and public counters',
    access: 'manage',
    body: z.object({
      from: address.describe('The address or hash of the page that loses its row'),
      into: address.describe('The address or hash of the page that keeps its row'),
    }),
    status: 201,
    reply: merge,
    async handle({ services: { db }, params, body }) {
      const site = await requireSite(db, params.siteId);
      const hash = await mergePages(db, site, body.from, body.into);
      const intoHash = await readListedHash(db, site.key, hash);
      return { from: await describePage(db, site, hash), into: await describePage(db, site, intoHash) };
    },
  }),
  defineRoute({
    method: 'DELETE',
    path: '/sites/{siteId}/merges/{hash}',
    summary: 'Undo a merge: the address with this hash gets its own row and counts back',
    access: 'manage',
    reply: done,
    async handle({ services: { db }, params }) {
      const site = await requireSite(db, params.siteId);
      await undoMerge(db, site, hashIn(params));
      return DONE;
    },
  }),
];
