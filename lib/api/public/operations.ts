import { z } from 'zod';
import { jsonReply } from '@/lib/http/plain';
import type { PublicRoute } from './public-route';

export const operationRoutes: PublicRoute[] = [
  {
    method: 'GET',
    path: '/api/health',
    summary: 'Whether every store answers',
    documentation: { reply: z.object({ ok: z.boolean() }) },
    async handle(_request, { db, bots }) {
      await Promise.all([db.query('SELECT 1'), bots.ping()]);
      return jsonReply(200, { ok: true });
    },
  },
];
