import { z } from 'zod';
import { defineRoute } from '@/lib/api/route';
import { MAX_AUDIT_HOURS, MAX_AUDIT_ONE_IN, readAudit, startAudit, stopAudit } from '@/lib/bots/health/audit';
import { readBotHealth, repairExpiries } from '@/lib/bots/health/health';
import { botAudit, botHealth } from '@/lib/bots/model/shapes';

export const botHealthRoutes = [
  defineRoute({
    method: 'GET',
    path: '/bots/{botId}/health',
    summary: 'The state of a bot’s store, and what was not counted',
    access: 'manage',
    reply: botHealth,
    handle: ({ services, params }) => readBotHealth(services.bots, params.botId),
  }),
  defineRoute({
    method: 'POST',
    path: '/bots/{botId}/health/repair',
    summary: 'Give an expiry to a bot’s Redis keys that lack one',
    access: 'manage',
    reply: z.object({ repaired: z.number() }),
    handle: async ({ services, params }) => ({ repaired: await repairExpiries(services.bots, params.botId) }),
  }),
  defineRoute({
    method: 'GET',
    path: '/bots/{botId}/audit',
    summary: 'A sample’s exact count beside its estimate',
    access: 'manage',
    reply: botAudit,
    handle: ({ services, params }) => readAudit(services.bots, params.botId),
  }),
  defineRoute({
    method: 'PUT',
    path: '/bots/{botId}/audit',
    summary: 'Start an audit, in place of any earlier one',
    access: 'manage',
    body: z.strictObject({
      hours: z.int().min(1).max(MAX_AUDIT_HOURS).default(24),
      oneIn: z.int().min(1).max(MAX_AUDIT_ONE_IN).default(16).describe('One user in this many is in the sample.'),
    }),
    reply: botAudit,
    async handle({ services: { bots }, params: { botId }, body }) {
      await startAudit(bots, botId, body.hours, body.oneIn);
      return readAudit(bots, botId);
    },
  }),
  defineRoute({
    method: 'DELETE',
    path: '/bots/{botId}/audit',
    summary: 'End an audit and remove its sample',
    access: 'manage',
    reply: botAudit,
    async handle({ services: { bots }, params: { botId } }) {
      await stopAudit(bots, botId);
      return readAudit(bots, botId);
    },
  }),
];
