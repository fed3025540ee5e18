import { z } from 'zod';
import { MAX_PASSWORD_LENGTH } from '@/lib/accounts/password-limits';
import { createShare, listShares, revokeShare } from '@/lib/accounts/shares';
import { defineRoute, type Route } from '@/lib/api/route';
import { done, DONE } from '@/lib/api/schemas';
import type { Resource } from '@/lib/common/resource';

const share = z.object({
  id: z.string(),
  name: z.string(),
  hasPassword: z.boolean(),
  url: z.string().nullable().describe('Null for a link made under another HLL_SECRET, which still opens.'),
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
