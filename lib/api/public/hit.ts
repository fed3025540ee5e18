import { z } from 'zod';
import { isRefusal } from '@/lib/common/refusal';
import { jsonReply } from '@/lib/http/plain';
import { COUNT_NAMES } from '@/lib/protocol/counts';
import { REPORT_BYTES } from '@/lib/protocol/report';
import { ANY_ORIGIN, refusalReply, refuseUncounted } from './intake-replies';
import type { PublicRoute } from './public-route';

export const hitRoute: PublicRoute = {
  method: 'POST',
  path: '/s/{siteId}/hit',
  summary: 'Count one page view from its 10-byte report',
  maxBodyBytes: REPORT_BYTES,
  documentation: {
    body: 'application/octet-stream',
    reply: z.object({
      counted: z.literal(true),
      ...Object.fromEntries(COUNT_NAMES.map((name) => [name, z.int().optional().describe('With `publicCounts`.')])),
      wantName: z.literal(true).optional().describe('Asks for the page’s address at `/name`.'),
      keepArrival: z.literal(true).optional().describe('With `arrivalDays`. Without it a browser forgets its arrival.'),
    }),
  },
  async handle(request, { sites }) {
    const outcome = await sites.intake.takeView(request);
    if (isRefusal(outcome)) return refusalReply(outcome);
    const { counts, wantName, keepArrival } = outcome;
    // JSON leaves out what is undefined.
    const reply = { counted: true, ...counts, wantName: wantName || undefined, keepArrival: keepArrival || undefined };
    return jsonReply(200, reply, ANY_ORIGIN);
  },
  refuse: refuseUncounted,
};
