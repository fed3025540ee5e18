import { z } from 'zod';
import { isRefusal } from '@/lib/common/refusal';
import { MAX_VITALS_BYTES, vitalsIntake } from '@/lib/sites/intake/vitals-intake';
import { countedReply, refusalReply, refuseUncounted } from './intake-replies';
import type { PublicRoute } from './public-route';

export const vitalsRoute: PublicRoute = {
  method: 'POST',
  path: '/s/{siteId}/vitals',
  summary: 'Count the Core Web Vitals of one page load, where the site has `measureVitals`',
  maxBodyBytes: MAX_VITALS_BYTES,
  documentation: { body: 'application/octet-stream', reply: z.object({ counted: z.literal(true) }) },
  async handle(request, { sites }) {
    const outcome = await sites.intake.takeSums(vitalsIntake, request);
    return isRefusal(outcome) ? refusalReply(outcome) : countedReply();
  },
  refuse: refuseUncounted,
};
