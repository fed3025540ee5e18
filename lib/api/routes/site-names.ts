import { z } from 'zod';
import { defineRoute } from '@/lib/api/route';
import { done, DONE } from '@/lib/api/schemas';
import type { Services } from '@/lib/api/services';
import { invalid } from '@/lib/common/errors';
import { readBody } from '@/lib/http/body';
import { parseHash } from '@/lib/protocol/page';
import { pageName } from '@/lib/sites/model/shapes';
import { titledNameList } from '@/lib/sites/model/titles';
import { MAX_SITEMAP_BYTES, readAddressFile, readAddressList } from '@/lib/sites/names/address-file';
import { correctName, forgetName } from '@/lib/sites/names/page-names';
import { nameFromFile, nameFromSitemap, namingReport, type Namer } from '@/lib/sites/names/sitemaps';
import { describePage } from '@/lib/sites/queries';
import { deletePage } from '@/lib/sites/store/deletion';
import { listNames } from '@/lib/sites/store/name-list';
import { requireSite } from '@/lib/sites/store/records';
import { recountWithoutDeletedPage } from '@/lib/transfer/import/recount';
import { address, confirmation, notConfirmed, pageListQuery } from './site-schemas';

async function namerFor({ db, settings }: Services, siteId: string): Promise<Namer> {
  return { db, site: await requireSite(db, siteId), allowPrivate: settings.allowPrivateFetch };
}

export function hashIn(params: { hash: string }): number {
  const hash = parseHash(params.hash);
  if (hash === null) throw invalid('A page’s hash is 8 hex digits.');
  return hash;
}

export const siteNameRoutes = [
  defineRoute({
    method: 'GET',
    path: '/sites/{siteId}/names',
    summary: 'Every page the site knows of, with its name, title and all-time views',
    access: 'manage',
    query: pageListQuery.extend({
      colliding: z.stringbool().optional().describe('Only hashes with two names'),
      untitled: z.stringbool().optional().describe('Only named pages without a title'),
    }),
    reply: titledNameList,
    handle: async ({ services: { db }, params, query }) => listNames(db, await requireSite(db, params.siteId), query),
  }),
  defineRoute({
    method: 'POST',
    path: '/sites/{siteId}/names',
    summary: 'Name pages from their addresses',
    access: 'manage',
    body: z.object({
      addresses: z.union([z.array(z.string()), z.string()]).describe('A list, or text with one on each line'),
    }),
    reply: namingReport,
    async handle({ services, params, body }) {
      const namer = await namerFor(services, params.siteId);
      return nameFromFile(namer, readAddressList([body.addresses].flat().join('\n'), namer.site));
    },
  }),
  defineRoute({
    method: 'POST',
    path: '/sites/{siteId}/names/fetch',
    summary: 'Name pages from a sitemap or sitemap index on the web',
    access: 'manage',
    body: z.object({ url: address.optional().describe('Default: https://<domain>/sitemap.xml') }).strict(),
    reply: namingReport,
    handle: async ({ services, params, body }) => nameFromSitemap(await namerFor(services, params.siteId), body.url),
  }),
  defineRoute({
    method: 'POST',
    path: '/sites/{siteId}/names/upload',
    summary: 'Name pages from a file: a sitemap, a sitemap index or a list of addresses, plain or gzipped',
    access: 'manage',
    upload: { maxBytes: MAX_SITEMAP_BYTES },
    reply: namingReport,
    async handle({ services, params, request }) {
      const namer = await namerFor(services, params.siteId);
      return nameFromFile(namer, await readAddressFile(await readBody(request, MAX_SITEMAP_BYTES), namer.site));
    },
  }),
  defineRoute({
    method: 'PUT',
    path: '/sites/{siteId}/pages/{hash}/name',
    summary: 'Correct a page’s name. The address must have this hash, and becomes its only name.',
    access: 'manage',
    body: z.object({ address }),
    reply: pageName,
    async handle({ services: { db }, params, body }) {
      const site = await requireSite(db, params.siteId);
      await correctName(db, site, hashIn(params), body.address);
      return describePage(db, site, hashIn(params));
    },
  }),
  defineRoute({
    method: 'DELETE',
    path: '/sites/{siteId}/pages/{hash}/name',
    summary: 'Forget a page’s name and keep its counts',
    access: 'manage',
    reply: done,
    async handle({ services: { db }, params }) {
      await forgetName(db, await requireSite(db, params.siteId), hashIn(params));
      return DONE;
    },
  }),
  defineRoute({
    method: 'DELETE',
    path: '/sites/{siteId}/pages/{hash}',
    summary:
      'Delete a page’s counts and name. The site’s totals stay, but for one imported for this page without dates.',
    access: 'manage',
    body: confirmation('The page’s path or its hash'),
    reply: done,
    async handle({ services: { db }, params, body }) {
      const site = await requireSite(db, params.siteId);
      const { hash, path } = await describePage(db, site, hashIn(params));
      if (body.confirm !== hash && body.confirm !== path?.trim()) throw notConfirmed(path ?? hash);
      await deletePage(db, site, hashIn(params));
      await recountWithoutDeletedPage(db, site.key);
      return DONE;
    },
  }),
];
