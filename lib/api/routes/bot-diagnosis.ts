import { z } from 'zod';
import { defineRoute } from '@/lib/api/route';
import { date, rangeQuery, resolveRange } from '@/lib/api/schemas';
import { diagnose } from '@/lib/bots/queries/diagnose';
import { CAUSES, SIGNALS } from '@/lib/bots/queries/unusual-days';
import { readBot } from '@/lib/bots/queries/reader';

const departure = z.object({
  signal: z.enum(SIGNALS),
  direction: z.enum(['up', 'down']),
  value: z.number(),
  norm: z.number().describe('The median of the four weeks before.'),
});

const cause = z.object({
  code: z.enum(CAUSES),
  value: z.number().optional().describe('The figure that supports it.'),
  norm: z.number().optional(),
  channel: z.string().optional(),
});

export const botDiagnosisRoutes = [
  defineRoute({
    method: 'GET',
    path: '/bots/{botId}/diagnosis',
    summary: 'Days far from the recent norm, newest first, with the causes their figures support',
    access: 'read',
    query: rangeQuery,
    reply: z.object({ rows: z.array(z.object({ date, departures: z.array(departure), causes: z.array(cause) })) }),
    async handle({ services, params, query }) {
      const reader = await readBot(services.bots, params.botId);
      return { rows: await diagnose(reader, resolveRange(query, reader.today)) };
    },
  }),
];
