import { z } from 'zod';
import { defineRoute } from '@/lib/api/route';
import { done, DONE, expected } from '@/lib/api/schemas';
import { notFound } from '@/lib/common/errors';
import { MAX_TITLE_LENGTH, pageTitle, tidyTitle, titleStatus } from '@/lib/sites/model/titles';
import { changeAddress, changeTitle, describeTitle, fetchSoon } from '@/lib/sites/names/titles/owner-changes';
import { isKnownPage } from '@/lib/sites/queries/pages';
import { requireSite } from '@/lib/sites/store/records';
import { readTitleStatus } from '@/lib/sites/store/title-fetches';
import { hashIn } from './site-names';

const MAX_ORIGIN_LENGTH = 300;

export const siteTitleRoutes = [
  defineRoute({
    method: 'GET',
    path: '/sites/{siteId}/titles',
    summary: 'How many pages have a title, and why the others have none',
    access: 'manage',
    reply: titleStatus,
    handle: async ({ services: { db, clock }, params }) =>
      readTitleStatus(db, await requireSite(db, params.siteId), clock()),
  }),
  defineRoute({
    method: 'PATCH',
    path: '/sites/{siteId}/titles',
    summary: 'Say where titles are fetched from, for a site on another port or under an alias',
    access: 'manage',
    body: z
      .object({
        address: z
          .string()
          .trim()
          .max(MAX_ORIGIN_LENGTH)
          .nullable()
          .optional()
          .describe('Such as http://example.com:8080. Null or empty to try the usual ones'),
        expected,
      })
      .strict(),
    reply: titleStatus,
    async handle({ services: { db, clock }, params, body }) {
      const site = await requireSite(db, params.siteId);
      if (body.address !== undefined) await changeAddress(db, site, body.address || null, body.expected);
      return readTitleStatus(db, site, clock());
    },
  }),
  defineRoute({
    method: 'POST',
    path: '/sites/{siteId}/titles/fetch',
    summary: 'Try again the pages whose titles could not be fetched, starting within seconds',
    access: 'manage',
    body: z.object({ all: z.boolean().optional().describe('Also those that were fetched') }).strict(),
    status: 202,
    reply: titleStatus,
    async handle({ services: { db, clock }, params, body }) {
      const site = await requireSite(db, params.siteId);
      await fetchSoon(db, site, body.all ? 'all' : 'failed');
      return readTitleStatus(db, site, clock());
    },
  }),
  defineRoute({
    method: 'PATCH',
    path: '/sites/{siteId}/pages/{hash}/title',
    summary: 'Type a page’s title, or remove the one it has',
    access: 'manage',
    body: z
      .object({
        title: z
          .string()
          .max(MAX_TITLE_LENGTH)
          .nullable()
          .optional()
          .describe('Null or empty removes it. A fetched, or else an imported one takes the place of a typed one'),
        expected,
      })
      .strict(),
    reply: pageTitle,
    async handle({ services: { db }, params, body }) {
      const site = await requireSite(db, params.siteId);
      const hash = hashIn(params);
      if (!(await isKnownPage(db, site, hash))) throw notFound('page');
      if (body.title !== undefined)
        await changeTitle(db, site, hash, tidyTitle(body.title ?? '') || null, body.expected);
      return describeTitle(db, site, hash);
    },
  }),
  defineRoute({
    method: 'POST',
    path: '/sites/{siteId}/pages/{hash}/title/fetch',
    summary: 'Fetch one page’s title again, also one that was removed',
    access: 'manage',
    status: 202,
    reply: done,
    async handle({ services: { db }, params }) {
      await fetchSoon(db, await requireSite(db, params.siteId), hashIn(params));
      return DONE;
    },
  }),
];
