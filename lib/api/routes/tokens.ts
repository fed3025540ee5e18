import { z } from 'zod';
import { createToken, listTokens, revokeToken } from '@/lib/accounts/tokens';
import { defineRoute } from '@/lib/api/route';
import { done, DONE, resourceList } from '@/lib/api/schemas';

const name = z.string().trim().min(1).max(100);
const scope = z.enum(['read', 'write']);
const resources = resourceList.nullable().describe('Null for all sites and bots that the token’s maker reaches.');
const token = z.object({
  id: z.string(),
  name,
  scope,
  resources,
  madeBy: z.string().nullable(),
  createdAt: z.iso.datetime(),
  reach: z
    .object({ scope, resources: resourceList.nullable().describe('Null for all sites and bots.') })
    .describe('What the token opens today, which is never more than its maker does.'),
});

export const tokenRoutes = [
  defineRoute({
    method: 'POST',
    path: '/tokens',
    summary: 'Make an API token',
    access: 'self',
    body: z.strictObject({ name, scope: scope.default('read'), resources: resources.default(null) }),
    status: 201,
    reply: token.extend({ token: z.string().describe('Shown once.') }),
    handle: async ({ services, caller, body }) => createToken(await services.accounts(), caller, body),
  }),
  defineRoute({
    method: 'GET',
    path: '/tokens',
    summary: 'List your API tokens; the owner sees everyone’s',
    access: 'self',
    reply: z.object({ rows: z.array(token) }),
    handle: async ({ services, caller }) => ({ rows: await listTokens(await services.accounts(), caller) }),
  }),
  defineRoute({
    method: 'DELETE',
    path: '/tokens/{tokenId}',
    summary: 'Revoke an API token',
    access: 'self',
    reply: done,
    async handle({ services, caller, params }) {
      await revokeToken(await services.accounts(), caller, params.tokenId);
      return DONE;
    },
  }),
];
