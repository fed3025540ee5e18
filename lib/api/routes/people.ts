import { z } from 'zod';
import { createInvitation, listInvitations, revokeInvitation } from '@/lib/accounts/invitations';
import { changeMembership, findPerson, listPeople, removePerson } from '@/lib/accounts/people';
import { defineRoute } from '@/lib/api/route';
import { done, DONE, expected, resourceList } from '@/lib/api/schemas';
import { pathsUnder } from '@/lib/paths';

const role = z.enum(['owner', 'admin', 'viewer']);
const membership = z.strictObject({
  role: z.enum(['admin', 'viewer']),
  resources: resourceList.default([]).describe('The sites and bots that a viewer may read.'),
});
const person = z.object({ id: z.string(), email: z.string(), role, resources: resourceList });
const invitation = z.object({
  id: z.string(),
  role,
  note: z.string(),
  resources: resourceList,
  expiresAt: z.iso.datetime(),
});

export const peopleRoutes = [
  defineRoute({
    method: 'GET',
    path: '/account',
    summary: 'Who you are and what you reach',
    access: 'member',
    reply: z.object({
      email: z.string().nullable(),
      role,
      resources: resourceList.nullable().describe('Null for all sites and bots.'),
    }),
    async handle({ services, caller: { userId, role, resources } }) {
      const self = userId ? await findPerson(await services.accounts(), userId) : null;
      return { email: self?.email ?? null, role, resources: resources && [...resources] };
    },
  }),
  defineRoute({
    method: 'GET',
    path: '/people',
    summary: 'List everyone with an account',
    access: 'owner',
    reply: z.object({ rows: z.array(person) }),
    handle: async ({ services }) => ({ rows: await listPeople(await services.accounts()) }),
  }),
  defineRoute({
    method: 'PUT',
    path: '/people/{personId}',
    summary: 'Change what someone may do',
    access: 'owner',
    body: membership,
    reply: person,
    handle: async ({ services, params, body }) => changeMembership(await services.accounts(), params.personId, body),
  }),
  defineRoute({
    method: 'PATCH',
    path: '/people/{personId}',
    summary: 'Change someone’s role or what they may read, and leave the other',
    access: 'owner',
    body: z.strictObject({ role: membership.shape.role.optional(), resources: resourceList.optional(), expected }),
    reply: person,
    handle: async ({ services, params, body: { expected, ...changes } }) =>
      changeMembership(await services.accounts(), params.personId, changes, expected),
  }),
  defineRoute({
    method: 'DELETE',
    path: '/people/{personId}',
    summary: 'Remove someone, with their sessions and tokens',
    access: 'owner',
    reply: done,
    async handle({ services, params }) {
      await removePerson(await services.accounts(), params.personId);
      return DONE;
    },
  }),
  defineRoute({
    method: 'POST',
    path: '/invitations',
    summary: 'Make a one-time link that creates an account',
    access: 'owner',
    body: membership.extend({ note: z.string().trim().max(100).default('') }),
    status: 201,
    reply: invitation.extend({ url: z.string().describe('Shown once.') }),
    async handle({ services, body, baseUrl }) {
      const made = await createInvitation(await services.accounts(), body);
      return { ...made, url: pathsUnder(baseUrl).join(made.token) };
    },
  }),
  defineRoute({
    method: 'GET',
    path: '/invitations',
    summary: 'List open invitations',
    access: 'owner',
    reply: z.object({ rows: z.array(invitation) }),
    handle: async ({ services }) => ({ rows: await listInvitations(await services.accounts()) }),
  }),
  defineRoute({
    method: 'DELETE',
    path: '/invitations/{invitationId}',
    summary: 'Withdraw an invitation',
    access: 'owner',
    reply: done,
    async handle({ services, params }) {
      await revokeInvitation(await services.accounts(), params.invitationId);
      return DONE;
    },
  }),
];
