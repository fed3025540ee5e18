import { z } from 'zod';
import { MAX_FRAME_ORIGINS, toFrameOrigin } from '@/lib/accounts/frame-origins';
import { MAX_PASSWORD_LENGTH } from '@/lib/accounts/password-limits';
import { createShare, listShares, revokeShare, setFrameOrigins } from '@/lib/accounts/shares';
import { defineRoute, type Route } from '@/lib/api/route';
import { done, DONE, expected } from '@/lib/api/schemas';
import type { Resource } from '@/lib/common/resource';

const frameOrigin = z
  .string()
  .trim()
  .max(2_000)
  .transform(toFrameOrigin)
  .pipe(z.string('must be an origin such as https://example.com').max(260));

const frameOrigins = z
  .array(frameOrigin)
  .max(MAX_FRAME_ORIGINS)
  .transform((origins) => [...new Set(origins)])
  .describe('The origins that may show the link in a frame, such as `https://example.com`. Default: none.');

const showRevenue = z.boolean().describe('Whether the link shows amounts of money. Default: it does not.');

const share = z.object({
  id: z.string(),
  name: z.string(),
  hasPassword: z.boolean(),
  showRevenue,
  frameOrigins: z.array(z.string()),
  url: z.string().nullable().describe('Null for a link whose key went with an earlier HLL_SECRET. It still opens.'),
  createdAt: z.iso.datetime(),
});

function routesFor(kind: Resource['kind']): Route[] {
  const path = kind === 'site' ? '/sites/{siteId}/shares' : '/bots/{botId}/shares';
  const resourceIn = (params: Record<string, string>): Resource => ({ kind, id: params[`${kind}Id`] ?? '' });
  return [
    defineRoute({
      method: 'POST',
      path,
      summary: `Make a link that opens this ${kind}’s dashboard, read-only`,
      access: 'manage',
      body: z.strictObject({
        name: z.string().trim().max(100).optional(),
        password: z.string().max(MAX_PASSWORD_LENGTH).nullish(),
        showRevenue: showRevenue.optional(),
        frameOrigins: frameOrigins.optional(),
      }),
      status: 201,
      reply: share.extend({ url: z.string() }),
      handle: async ({ services, params, body, baseUrl }) =>
        createShare(await services.accounts(), resourceIn(params), body, baseUrl),
    }),
    defineRoute({
      method: 'GET',
      path,
      summary: `List this ${kind}’s share links`,
      access: 'manage',
      reply: z.object({ rows: z.array(share) }),
      handle: async ({ services, params, baseUrl }) => ({
        rows: await listShares(await services.accounts(), resourceIn(params), baseUrl),
      }),
    }),
    defineRoute({
      method: 'PATCH',
      path: `${path}/{shareId}`,
      summary: 'Name the origins that may show a share link in a frame',
      access: 'manage',
      body: z.strictObject({ frameOrigins, expected }),
      reply: share,
      handle: async ({ services, params, body, baseUrl }) =>
        setFrameOrigins(await services.accounts(), resourceIn(params), params.shareId, body, baseUrl),
    }),
    defineRoute({
      method: 'DELETE',
      path: `${path}/{shareId}`,
      summary: 'Revoke a share link',
      access: 'manage',
      reply: done,
      async handle({ services, params }) {
        await revokeShare(await services.accounts(), resourceIn(params), params.shareId);
        return DONE;
      },
    }),
  ];
}

export const shareRoutes = [...routesFor('site'), ...routesFor('bot')];
